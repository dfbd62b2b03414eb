package sun.awt;

import java.awt.GraphicsEnvironment;
import java.awt.Toolkit;
import rebrew.awt.PageEnvironment;
import rebrew.awt.PageToolkit;
import sun.security.action.GetPropertyAction;

/** Chooses the page in place of X11. The host sets rebrew.display when it has somewhere to show windows. */
public final class PlatformGraphicsInfo {
    private PlatformGraphicsInfo() {}

    public static GraphicsEnvironment createGE() {
        return new PageEnvironment();
    }

    public static Toolkit createToolkit() {
        return new PageToolkit();
    }

    public static boolean getDefaultHeadlessProperty() {
        return GetPropertyAction.privilegedGetProperty("rebrew.display") == null;
    }

    public static String getDefaultHeadlessMessage() {
        return "\nThis program opens a window, but it was run without a display.";
    }
}
