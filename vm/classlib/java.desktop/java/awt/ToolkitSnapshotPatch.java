package java.awt;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Locale;
import java.util.ResourceBundle;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The names of keys are in the visitor's language, which is fetched only if one of them is asked for. */
@Patch(Toolkit.class)
@SuppressWarnings("removal")
final class ToolkitSnapshotPatch {
    @Alias private static ResourceBundle resources;
    private static volatile Locale vm$localeToLoad;

    private static void vm$resume() {
        vm$localeToLoad = new Locale(System.getProperty("user.language"), System.getProperty("user.country", ""));
    }

    @Alias private static native String vm$lookUpProperty(String key, String fallback);

    @Replace(keepAs = "vm$lookUpProperty")
    public static String getProperty(String key, String fallback) {
        Locale locale = vm$localeToLoad;
        if (locale != null && !locale.getLanguage().equals("en")) {
            resources = AccessController.doPrivileged(
                    (PrivilegedAction<ResourceBundle>) () -> ResourceBundle.getBundle("sun.awt.resources.awt", locale));
            vm$localeToLoad = null;
        }
        return vm$lookUpProperty(key, fallback);
    }
}
