package sun.font;

import java.util.Arrays;

/** Finds a {@link FaceFont}'s glyph for each character. */
final class FaceMapper extends CharToGlyphMapper {
    // Greek, Cyrillic and Hebrew come before this, and need no table to say where they are.
    private static final int FIRST_ARABIC = 0x0600;

    private final FaceFont font;
    // The glyphs of the Basic Multilingual Plane, in pages of 256 characters.
    private final int[][] pages = new int[256][];

    FaceMapper(FaceFont font) {
        this.font = font;
        missingGlyph = 0;
    }

    @Override
    public int getNumGlyphs() {
        return font.face(0).glyphCount();
    }

    @Override
    public int charToGlyph(char character) {
        int[] page = pages[character >> 8];
        if (page == null) {
            page = new int[256];
            Arrays.fill(page, UNINITIALIZED_GLYPH);
            pages[character >> 8] = page;
        }
        if (page[character & 0xff] == UNINITIALIZED_GLYPH) {
            page[character & 0xff] = search(character);
        }
        return page[character & 0xff];
    }

    @Override
    public int charToGlyph(int codePoint) {
        return Character.isBmpCodePoint(codePoint) ? charToGlyph((char) codePoint) : search(codePoint);
    }

    private int search(int codePoint) {
        if (isInvisible(codePoint)) {
            return INVISIBLE_GLYPH_ID;
        }
        int code = codeIn(0, codePoint);
        // No face has a control character. Programs measure all 256 of Latin-1, which must not fetch the others.
        if (code != missingGlyph || !font.isBundled() || Character.isISOControl(codePoint)) {
            return code;
        }
        int number = codePoint < FIRST_ARABIC         ? FaceFont.EXTENDED
                : Character.isBmpCodePoint(codePoint) ? Fallbacks.get().faceOf((char) codePoint)
                                                      : FaceFont.SYMBOLS;
        code = codeIn(number, codePoint);
        // The designs do not all have the same characters.
        return code == missingGlyph && number == FaceFont.EXTENDED ? codeIn(FaceFont.SYMBOLS, codePoint) : code;
    }

    private int codeIn(int face, int codePoint) {
        int glyph = font.face(face).glyphOf(codePoint);
        return glyph == 0 ? missingGlyph : face << FaceFont.FACE_SHIFT | glyph;
    }

    /** Tabs, line ends, joiners and the controls of direction. */
    private static boolean isInvisible(int codePoint) {
        return codePoint == '\t' || codePoint == '\n' || codePoint == '\r'
                || (codePoint >= 0x200c && codePoint <= 0x200f) || (codePoint >= 0x2028 && codePoint <= 0x202e)
                || (codePoint >= 0x206a && codePoint <= 0x206f) || isVariationSelector(codePoint);
    }

    @Override
    public void charsToGlyphs(int count, int[] codePoints, int[] glyphs) {
        for (int index = 0; index < count; index++) {
            glyphs[index] = charToGlyph(codePoints[index]);
        }
    }

    @Override
    public void charsToGlyphs(int count, char[] text, int[] glyphs) {
        for (int index = 0; index < count; index++) {
            if (Character.isHighSurrogate(text[index]) && index + 1 < count
                    && Character.isLowSurrogate(text[index + 1])) {
                glyphs[index] = search(Character.toCodePoint(text[index], text[index + 1]));
                glyphs[++index] = INVISIBLE_GLYPH_ID;
            } else {
                glyphs[index] = charToGlyph(text[index]);
            }
        }
    }

    /** Returns true, and maps nothing, if the text needs shaping. */
    @Override
    public boolean charsToGlyphsNS(int count, char[] text, int[] glyphs) {
        if (FontUtilities.isComplexScript(text, 0, count)) {
            return true;
        }
        charsToGlyphs(count, text, glyphs);
        return false;
    }
}
