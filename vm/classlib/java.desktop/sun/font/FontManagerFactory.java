package sun.font;

/** There is one font manager, on every platform. */
public final class FontManagerFactory {
    private FontManagerFactory() {}

    public static FontManager getInstance() {
        return SunFontManager.getInstance();
    }
}
