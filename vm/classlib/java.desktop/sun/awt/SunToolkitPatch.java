package sun.awt;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** No launcher shows a splash screen, so a first window has none to close. */
@Patch(SunToolkit.class)
final class SunToolkitPatch {
    @Replace
    public static void closeSplashScreen() {}
}
