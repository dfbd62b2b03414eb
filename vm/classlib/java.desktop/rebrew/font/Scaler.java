package rebrew.font;

import java.awt.Font;
import java.awt.geom.AffineTransform;
import java.awt.geom.GeneralPath;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import sun.java2d.Disposer;
import sun.java2d.DisposerRecord;

/** A typeface at one size, slant and rotation. All its measures are in pixels. */
public final class Scaler {
    private final long handle;

    /** Whatever the face lacks of {@code style} is made by thickening or slanting it. */
    public Scaler(Typeface face, AffineTransform em, int style, boolean antialiased, boolean fractionalMetrics) {
        int lacking = style & ~face.style();
        handle = create(face, em.getScaleX(), em.getShearY(), em.getShearX(), em.getScaleY(), antialiased,
                fractionalMetrics, (lacking & Font.BOLD) != 0, (lacking & Font.ITALIC) != 0);
        Disposer.addObjectRecord(this, new Release(handle));
    }

    private static final class Release implements DisposerRecord {
        private final long handle;

        Release(long handle) {
            this.handle = handle;
        }

        @Override
        public void dispose() {
            release(handle);
        }
    }

    /** The x and y of the ascent, the descent, the leading and the largest advance. */
    public native float[] metrics();

    /** Its x and y. */
    public native float[] advance(int glyph);

    /** The address of the rendered glyph, which lives as long as this scaler. */
    public native long image(int glyph);

    public static native void copyCoverage(long image, byte[] coverage);

    public Rectangle2D.Float outlineBounds(int glyph) {
        float[] numbers = encodedOutline(glyph);
        return new Rectangle2D.Float(numbers[0], numbers[1], numbers[2] - numbers[0], numbers[3] - numbers[1]);
    }

    public GeneralPath outline(int glyph) {
        float[] numbers = encodedOutline(glyph);
        GeneralPath path = new GeneralPath();
        for (int at = 4; at < numbers.length;) {
            switch ((int) numbers[at++]) {
            case PathIterator.SEG_MOVETO -> path.moveTo(numbers[at++], numbers[at++]);
            case PathIterator.SEG_LINETO -> path.lineTo(numbers[at++], numbers[at++]);
            case PathIterator.SEG_QUADTO -> path.quadTo(numbers[at++], numbers[at++], numbers[at++], numbers[at++]);
            case PathIterator.SEG_CUBICTO ->
                path.curveTo(numbers[at++], numbers[at++], numbers[at++], numbers[at++], numbers[at++], numbers[at++]);
            default -> path.closePath();
            }
        }
        return path;
    }

    /** Two corners of the bounds, and then each segment's type followed by its points. */
    private native float[] encodedOutline(int glyph);

    private static native long create(Typeface face, double m00, double m10, double m01, double m11,
            boolean antialiased, boolean fractionalMetrics, boolean emboldened, boolean slanted);

    private static native void release(long handle);
}
