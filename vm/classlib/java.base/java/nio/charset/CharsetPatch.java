package java.nio.charset;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.text.DefaultCharset;

@Patch(Charset.class)
final class CharsetPatch {
    @Alias private static native Charset vm$bootCharset();

    @Replace(keepAs = "vm$bootCharset")
    public static Charset defaultCharset() {
        Charset chosen = DefaultCharset.get();
        return chosen != null ? chosen : vm$bootCharset();
    }
}
