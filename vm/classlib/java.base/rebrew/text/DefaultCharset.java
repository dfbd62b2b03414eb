package rebrew.text;

import java.nio.charset.Charset;

/** A default charset that is chosen after the JDK has settled on its own. */
public final class DefaultCharset {
    private static Charset chosen;

    private DefaultCharset() {}

    public static void set(Charset charset) {
        chosen = charset;
    }

    /** Null unless one was set. */
    public static Charset get() {
        return chosen;
    }
}
