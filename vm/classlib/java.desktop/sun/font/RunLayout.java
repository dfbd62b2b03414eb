package sun.font;

import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import rebrew.font.Shaper;
import rebrew.plugin.PluginException;
import sun.font.GlyphLayout.GVData;

/** Places the glyphs of one run of text, which has one script and one direction. */
final class RunLayout {
    // GlyphLayout's flags. The sign bit means right to left.
    private static final int KERNING = 1;
    private static final int LIGATURES = 2;

    /** Characters that one face shows. */
    private record Stretch(int face, int start, int end) {}

    private final FaceFont font;
    private final FaceStrike strike;
    private final TextRecord text;
    private final int firstIndex;
    private final int flags;
    private final Point2D.Float pen;
    private final GVData out;

    RunLayout(FaceStrike strike, TextRecord text, int firstIndex, int flags, Point2D.Float pen, GVData out) {
        this.font = strike.font;
        this.strike = strike;
        this.text = text;
        this.firstIndex = firstIndex;
        this.flags = flags;
        this.pen = pen;
        this.out = out;
    }

    void run() {
        if (flags == 0 && !FontUtilities.isComplexScript(text.text, text.start, text.limit)) {
            placeUnshaped(text.start, text.limit);
        } else {
            for (Stretch stretch : stretches()) {
                placeShaped(stretch);
            }
        }
        out._positions[2 * out._count] = pen.x;
        out._positions[2 * out._count + 1] = pen.y;
    }

    /** From left to right. A mark or a joiner stays with the letter before it, if that one's face allows. */
    private List<Stretch> stretches() {
        List<Stretch> stretches = new ArrayList<>();
        int face = -1;
        int start = text.start;
        for (int index = start; index < text.limit;) {
            int codePoint = Character.codePointAt(text.text, index, text.limit);
            int glyph = font.charToGlyph(codePoint);
            boolean isInvisible = glyph == CharToGlyphMapper.INVISIBLE_GLYPH_ID;
            boolean stays = face >= 0
                    && (isInvisible
                            || (Character.getType(codePoint) == Character.NON_SPACING_MARK || codePoint == ' ')
                                    && font.face(face).glyphOf(codePoint) != 0);
            int wanted = stays ? face : font.faceForShaping(glyph >>> FaceFont.FACE_SHIFT);
            if (wanted != face && face >= 0) {
                stretches.add(new Stretch(face, start, index));
                start = index;
            }
            face = wanted;
            index += Character.charCount(codePoint);
        }
        if (face >= 0) {
            stretches.add(new Stretch(face, start, text.limit));
        }
        if (flags < 0) {
            Collections.reverse(stretches);
        }
        return stretches;
    }

    private void placeShaped(Stretch stretch) {
        Shaper.Run run = new Shaper.Run(text.text, text.min, stretch.start, stretch.end, text.max, flags < 0);
        Shaper.Glyph[] glyphs;
        try {
            glyphs = Shaper.shape(font.face(stretch.face), run, (flags & KERNING) != 0, (flags & LIGATURES) != 0);
        } catch (PluginException failure) {
            System.err.println("Text is shown unshaped: " + failure.getMessage());
            placeUnshaped(stretch.start, stretch.end);
            return;
        }
        for (Shaper.Glyph glyph : glyphs) {
            if (glyph.code() == 0
                    && font.charToGlyph(text.text[glyph.character()]) == CharToGlyphMapper.INVISIBLE_GLYPH_ID) {
                append(CharToGlyphMapper.INVISIBLE_GLYPH_ID, glyph.character(), 0, 0);
                continue;
            }
            int code = stretch.face << FaceFont.FACE_SHIFT | glyph.code();
            Point2D.Float offset = strike.fromEms(glyph.x(), glyph.y());
            append(code, glyph.character(), offset.x, offset.y);
            // The glyph's own width is the hinted one, so that shaped text is as wide as any other.
            if (glyph.advance() != 0) {
                move(strike.getGlyphMetrics(code));
                move(strike.fromEms(glyph.adjustment(), 0));
            }
        }
    }

    private void placeUnshaped(int start, int end) {
        for (int step = 0; step < end - start; step++) {
            int index = flags < 0 ? end - 1 - step : start + step;
            if (index == start || !Character.isSurrogatePair(text.text[index - 1], text.text[index])) {
                int code = font.charToGlyph(Character.codePointAt(text.text, index, end));
                append(code, index, 0, 0);
                move(strike.getGlyphMetrics(code));
            }
        }
    }

    private void append(int code, int character, float x, float y) {
        if (out._count == out._glyphs.length) {
            out.grow();
        }
        out._glyphs[out._count] = code;
        out._indices[out._count] = firstIndex + character - text.start;
        out._positions[2 * out._count] = pen.x + x;
        out._positions[2 * out._count + 1] = pen.y + y;
        out._count++;
    }

    private void move(Point2D.Float distance) {
        pen.x += distance.x;
        pen.y += distance.y;
    }
}
