package sun.font;

import rebrew.font.Typeface;

/**
 * A font of one or more faces, each of which is loaded when a character first needs it. A glyph code has the face's
 * number in its top byte.
 */
final class FaceFont extends Font2D {
    static final int FACE_SHIFT = 24;
    static final int GLYPH_MASK = (1 << FACE_SHIFT) - 1;

    // A bundled font's faces: Latin-1, all of its own design, and then those that every font shares.
    static final int LATIN = 0;
    static final int EXTENDED = 1;
    static final int SYMBOLS = 2;

    // Beyond this many, a new strike is kept only while it is in use: its glyphs lie outside the heap.
    private static final int SOFTLY_KEPT_STRIKES = 64;

    // Null unless the font is bundled.
    private final String design;
    private Typeface first;

    /** A font of the class library's faces. */
    FaceFont(String family, String name, int style, String design) {
        this.familyName = family;
        this.fullName = name;
        this.style = style;
        this.design = design;
        this.handle = new Font2DHandle(this);
        this.mapper = new FaceMapper(this);
    }

    /** A font that the program has supplied. */
    FaceFont(Typeface face) {
        this(face.familyName(), fullNameOf(face), face.style(), null);
        first = face;
    }

    private static String fullNameOf(Typeface face) {
        String style = face.styleName();
        return face.style() == 0 && (style.equals("Regular") || style.equals("Book") || style.isEmpty())
                ? face.familyName()
                : face.familyName() + " " + style;
    }

    boolean isBundled() {
        return design != null;
    }

    boolean hasFace(int number) {
        return number == 0 || isBundled() && (number <= SYMBOLS || number < Fallbacks.get().faceCount());
    }

    Typeface face(int number) {
        if (number > SYMBOLS) {
            return Typeface.bundled(Fallbacks.get().nameOf(number));
        } else if (number != LATIN) {
            return Typeface.bundled(number == SYMBOLS ? "symbols" : design.concat("-extended"));
        } else if (first == null) {
            first = Typeface.bundled(design.concat("-latin"));
        }
        return first;
    }

    /** The Latin face has no layout tables. */
    int faceForShaping(int number) {
        return isBundled() && number == LATIN ? EXTENDED : number;
    }

    @Override
    CharToGlyphMapper getMapper() {
        return mapper;
    }

    @Override
    protected int getValidatedGlyphCode(int code) {
        int number = code >>> FACE_SHIFT;
        return hasFace(number) && (code & GLYPH_MASK) < face(number).glyphCount() ? code : 0;
    }

    @Override
    FontStrike createStrike(FontStrikeDesc description) {
        if (strikeCache.size() > SOFTLY_KEPT_STRIKES) {
            strikeCache.values().removeIf(strike -> strike.refersTo(null));
        }
        setUseWeakRefs(strikeCache.size() > SOFTLY_KEPT_STRIKES, 0);
        return new FaceStrike(this, description);
    }

    @Override
    public boolean canDoStyle(int wanted) {
        return (style & ~wanted) == 0;
    }

    @Override
    public boolean hasSupplementaryChars() {
        return true;
    }
}
