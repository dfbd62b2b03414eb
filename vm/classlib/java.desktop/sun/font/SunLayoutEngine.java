package sun.font;

import java.awt.geom.Point2D;
import rebrew.font.Shaper;
import sun.font.GlyphLayout.GVData;
import sun.font.GlyphLayout.LayoutEngine;
import sun.font.GlyphLayout.LayoutEngineFactory;
import sun.font.GlyphLayout.LayoutEngineKey;

/** Places the glyphs of one run of text, which has one script and one direction. */
public final class SunLayoutEngine implements LayoutEngine {
    // GlyphLayout's flags. The sign bit means right to left.
    private static final int KERNING = 1;
    private static final int LIGATURES = 2;

    private static final LayoutEngineFactory FACTORY = new LayoutEngineFactory() {
        @Override
        public LayoutEngine getEngine(Font2D font, int script, int language) {
            return new SunLayoutEngine((FaceFont) font);
        }

        @Override
        public LayoutEngine getEngine(LayoutEngineKey key) {
            return getEngine(key.font(), key.script(), key.lang());
        }
    };

    private final FaceFont font;

    private SunLayoutEngine(FaceFont font) {
        this.font = font;
    }

    public static LayoutEngineFactory instance() {
        return FACTORY;
    }

    /** Appends one glyph for each character: an invisible one where another has absorbed it. */
    @Override
    public void layout(FontStrikeDesc description, float[] matrix, float size, int glyphMask, int firstIndex,
            TextRecord text, int flags, Point2D.Float pen, GVData out) {
        boolean reversed = flags < 0;
        int[] shaped = new Shaper(text.text, text.min, text.max, font::canDisplay)
                               .shape(text.start, text.limit, reversed, (flags & LIGATURES) != 0);
        while (out._glyphs.length < out._count + shaped.length) {
            out.grow();
        }
        FontStrike strike = font.getStrike(description);
        int previous = 0;
        for (int step = 0; step < shaped.length; step++) {
            int index = reversed ? shaped.length - 1 - step : step;
            int glyph = shaped[index] == Shaper.ABSORBED ? CharToGlyphMapper.INVISIBLE_GLYPH_ID
                                                         : font.charToGlyph(shaped[index]);
            int face = glyph >>> FaceFont.FACE_SHIFT;
            if ((flags & KERNING) != 0 && face == previous >>> FaceFont.FACE_SHIFT) {
                pen.x += size * font.face(face).kerning(previous & FaceFont.GLYPH_MASK, glyph & FaceFont.GLYPH_MASK);
            }
            out._glyphs[out._count] = glyph;
            out._indices[out._count] = firstIndex + index;
            place(out, pen);
            out._count++;
            Point2D.Float advance = strike.getGlyphMetrics(glyph);
            pen.setLocation(pen.x + advance.x, pen.y + advance.y);
            previous = glyph;
        }
        place(out, pen);
    }

    private static void place(GVData out, Point2D.Float pen) {
        out._positions[2 * out._count] = pen.x;
        out._positions[2 * out._count + 1] = pen.y;
    }
}
