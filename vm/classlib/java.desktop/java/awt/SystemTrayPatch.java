package java.awt;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(SystemTray.class)
final class SystemTrayPatch {
    /** The original makes the tray's peer before it asks the toolkit, and every applet's end asks this. */
    @Replace
    public static boolean isSupported() {
        return false;
    }
}
