package sun.font;

import java.awt.geom.Point2D;
import sun.font.GlyphLayout.GVData;
import sun.font.GlyphLayout.LayoutEngine;
import sun.font.GlyphLayout.LayoutEngineFactory;
import sun.font.GlyphLayout.LayoutEngineKey;

/** Hands each of GlyphLayout's runs to a {@link RunLayout}. */
public final class SunLayoutEngine implements LayoutEngine {
    private static final LayoutEngineFactory FACTORY = new LayoutEngineFactory() {
        @Override
        public LayoutEngine getEngine(Font2D font, int script, int language) {
            return new SunLayoutEngine(font);
        }

        @Override
        public LayoutEngine getEngine(LayoutEngineKey key) {
            return getEngine(key.font(), key.script(), key.lang());
        }
    };

    private final Font2D font;

    private SunLayoutEngine(Font2D font) {
        this.font = font;
    }

    public static LayoutEngineFactory instance() {
        return FACTORY;
    }

    @Override
    public void layout(FontStrikeDesc description, float[] matrix, float size, int glyphMask, int firstIndex,
            TextRecord text, int flags, Point2D.Float pen, GVData out) {
        new RunLayout((FaceStrike) font.getStrike(description), text, firstIndex, flags, pen, out).run();
    }
}
