package rebrew.awt;

import java.awt.GraphicsDevice;
import sun.java2d.SunGraphicsEnvironment;

/** One screen: the browser's viewport. */
public final class PageEnvironment extends SunGraphicsEnvironment {
    @Override
    protected int getNumScreens() {
        return 1;
    }

    @Override
    protected GraphicsDevice makeScreenDevice(int screen) {
        return Screen.CONFIGURATION.getDevice();
    }

    @Override
    public boolean isDisplayLocal() {
        return true;
    }
}
