package java.awt;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** No launcher shows a splash screen. */
@Patch(SplashScreen.class)
final class SplashScreenPatch {
    @Replace
    private static long _getInstance() {
        return 0;
    }
}
