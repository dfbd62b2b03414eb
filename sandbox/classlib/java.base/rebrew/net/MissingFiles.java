package rebrew.net;

import java.net.URL;

/** A file that the server does not have is the usual cause of an applet's exception, and seldom named in it. */
public final class MissingFiles {
    private static volatile URL latest;

    private MissingFiles() {}

    /** Classes and bundles are left out, as Java itself looks for many that need not exist. */
    public static void note(URL url) {
        if (!url.getPath().endsWith(".class") && !url.getPath().endsWith(".properties")) {
            latest = url;
        }
    }

    /** Null if there has been none. */
    public static URL latest() {
        return latest;
    }
}
