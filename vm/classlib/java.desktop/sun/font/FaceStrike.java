package sun.font;

import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.geom.GeneralPath;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import rebrew.font.Scaler;
import sun.awt.SunHints;
import sun.java2d.pipe.OutlineTextRenderer;

/** A {@link FaceFont} at one size, on one device. Images and outlines are in pixels; metrics are in user space. */
final class FaceStrike extends FontStrike {
    private static final int QUICK_GLYPHS = 256;

    final FaceFont font;
    // By the face's number.
    private Scaler[] scalers = new Scaler[1];
    // Null if pixels and user space have the same scale.
    private final AffineTransform toUserSpace;
    // For the first face's lowest codes, which are all of a Latin subset's. Zero until they are needed.
    private final long[] images = new long[QUICK_GLYPHS];
    private final Map<Integer, Point2D.Float> advances = new HashMap<>();
    private final Map<Integer, GeneralPath> outlines = new HashMap<>();

    FaceStrike(FaceFont font, FontStrikeDesc description) {
        this.font = font;
        this.desc = description;
        this.toUserSpace = inverseOf(description.devTx);
    }

    private static AffineTransform inverseOf(AffineTransform device) {
        try {
            return (device.getType() & ~AffineTransform.TYPE_TRANSLATION) == 0 ? null : device.createInverse();
        } catch (NoninvertibleTransformException e) {
            return null;
        }
    }

    /** The scaler of a glyph code's face. */
    private synchronized Scaler scalerOf(int code) {
        int number = code >>> FaceFont.FACE_SHIFT;
        if (!font.hasFace(number)) {
            number = 0;
        } else if (number >= scalers.length) {
            scalers = Arrays.copyOf(scalers, number + 1);
        }
        if (scalers[number] == null) {
            // The other scripts' faces lack the hints that keep small text legible without antialiasing.
            scalers[number] = new Scaler(font.face(number), desc.glyphTx, desc.style,
                    desc.aaHint != SunHints.INTVAL_TEXT_ANTIALIAS_OFF || number > FaceFont.SYMBOLS,
                    desc.fmHint == SunHints.INTVAL_FRACTIONALMETRICS_ON);
        }
        return scalers[number];
    }

    /** A distance in ems, in user space. */
    Point2D.Float fromEms(float x, float y) {
        Point2D.Float distance = new Point2D.Float(x, y);
        desc.glyphTx.deltaTransform(distance, distance);
        if (toUserSpace != null) {
            toUserSpace.deltaTransform(distance, distance);
        }
        return distance;
    }

    @Override
    public int getNumGlyphs() {
        return font.getNumGlyphs();
    }

    @Override
    StrikeMetrics getFontMetrics() {
        if (strikeMetrics == null) {
            float[] m = scalerOf(0).metrics();
            StrikeMetrics metrics = new StrikeMetrics(m[0], m[1], m[2], m[3], 0, 0, m[4], m[5], m[6], m[7]);
            if (toUserSpace != null) {
                metrics.convertToUserSpace(toUserSpace);
            }
            strikeMetrics = metrics;
        }
        return strikeMetrics;
    }

    @Override
    void getGlyphImagePtrs(int[] codes, long[] addresses, int count) {
        for (int index = 0; index < count; index++) {
            addresses[index] = getGlyphImagePtr(codes[index]);
        }
    }

    @Override
    long getGlyphImagePtr(int code) {
        if (code < 0 || code >= QUICK_GLYPHS) {
            return scalerOf(code).image(code & FaceFont.GLYPH_MASK);
        }
        if (images[code] == 0) {
            images[code] = scalerOf(code).image(code);
        }
        return images[code];
    }

    @Override
    void getGlyphImageBounds(int code, Point2D.Float origin, Rectangle result) {
        if (Math.abs(desc.glyphTx.getScaleY()) > OutlineTextRenderer.THRESHHOLD) {
            Rectangle2D.Float bounds = getGlyphOutlineBounds(code);
            result.setLocation(Math.round(origin.x + bounds.x), Math.round(origin.y + bounds.y));
            result.setSize(Math.round(bounds.width), Math.round(bounds.height));
            return;
        }
        long image = getGlyphImagePtr(code);
        result.x = Math.round(origin.x + StrikeCache.unsafe.getFloat(image + StrikeCache.topLeftXOffset));
        result.y = Math.round(origin.y + StrikeCache.unsafe.getFloat(image + StrikeCache.topLeftYOffset));
        result.width = StrikeCache.unsafe.getChar(image + StrikeCache.widthOffset);
        result.height = StrikeCache.unsafe.getChar(image + StrikeCache.heightOffset);
    }

    private synchronized Point2D.Float advanceOf(int code) {
        Point2D.Float advance = advances.get(code);
        if (advance == null) {
            float[] pixels = scalerOf(code).advance(code & FaceFont.GLYPH_MASK);
            advance = new Point2D.Float(pixels[0], pixels[1]);
            if (toUserSpace != null) {
                toUserSpace.deltaTransform(advance, advance);
            }
            advances.put(code, advance);
        }
        return advance;
    }

    @Override
    Point2D.Float getGlyphMetrics(int code) {
        Point2D.Float advance = advanceOf(code);
        return new Point2D.Float(advance.x, advance.y);
    }

    @Override
    Point2D.Float getCharMetrics(char character) {
        return getGlyphMetrics(font.charToGlyph(character));
    }

    @Override
    float getGlyphAdvance(int code) {
        return advanceOf(code).x;
    }

    @Override
    float getCodePointAdvance(int codePoint) {
        return getGlyphAdvance(font.charToGlyph(codePoint));
    }

    @Override
    Rectangle2D.Float getGlyphOutlineBounds(int code) {
        return scalerOf(code).outlineBounds(code & FaceFont.GLYPH_MASK);
    }

    @Override
    synchronized GeneralPath getGlyphOutline(int code, float x, float y) {
        GeneralPath outline = outlines.get(code);
        if (outline == null) {
            outline = scalerOf(code).outline(code & FaceFont.GLYPH_MASK);
            outlines.put(code, outline);
        }
        GeneralPath placed = new GeneralPath(outline);
        placed.transform(AffineTransform.getTranslateInstance(x, y));
        return placed;
    }

    @Override
    GeneralPath getGlyphVectorOutline(int[] codes, float x, float y) {
        GeneralPath path = new GeneralPath();
        for (int code : codes) {
            path.append(getGlyphOutline(code, x, y), false);
        }
        return path;
    }
}
