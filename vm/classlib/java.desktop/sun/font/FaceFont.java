package sun.font;

import rebrew.font.Typeface;

/**
 * A font that takes each character from the first of its faces that has it. A face is loaded when a character is first
 * missing from those before it. A glyph code has the face's number in its top byte.
 */
final class FaceFont extends Font2D {
    static final int FACE_SHIFT = 24;
    static final int GLYPH_MASK = (1 << FACE_SHIFT) - 1;

    // Beyond this many, a new strike is kept only while it is in use: its glyphs lie outside the heap.
    private static final int SOFTLY_KEPT_STRIKES = 64;

    private final String[] bundledNames;
    private final Typeface[] faces;

    /** A font of the class library's faces. */
    FaceFont(String family, String name, int style, String... bundledNames) {
        this(family, name, style, bundledNames, new Typeface[bundledNames.length]);
    }

    /** A font that the program has supplied. */
    FaceFont(Typeface face) {
        this(face.familyName(), fullNameOf(face), face.style(), null, new Typeface[] {face});
    }

    private FaceFont(String family, String name, int style, String[] bundledNames, Typeface[] faces) {
        this.familyName = family;
        this.fullName = name;
        this.style = style;
        this.bundledNames = bundledNames;
        this.faces = faces;
        this.handle = new Font2DHandle(this);
        this.mapper = new FaceMapper(this);
    }

    private static String fullNameOf(Typeface face) {
        String style = face.styleName();
        return face.style() == 0 && (style.equals("Regular") || style.equals("Book") || style.isEmpty())
                ? face.familyName()
                : face.familyName() + " " + style;
    }

    int faceCount() {
        return faces.length;
    }

    Typeface face(int number) {
        if (faces[number] == null) {
            faces[number] = Typeface.bundled(bundledNames[number]);
        }
        return faces[number];
    }

    @Override
    CharToGlyphMapper getMapper() {
        return mapper;
    }

    @Override
    protected int getValidatedGlyphCode(int code) {
        int number = code >>> FACE_SHIFT;
        return number < faces.length && (code & GLYPH_MASK) < face(number).glyphCount() ? code : 0;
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
