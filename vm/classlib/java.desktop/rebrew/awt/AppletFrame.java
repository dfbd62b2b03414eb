package rebrew.awt;

import java.awt.AWTKeyStroke;
import java.awt.Component;
import java.awt.Rectangle;
import rebrew.page.Page;
import sun.awt.AWTAccessor;
import sun.awt.EmbeddedFrame;

/** The frame that holds an applet, shown in the applet's element. Applets find it by walking up their parents. */
@SuppressWarnings("serial")
public final class AppletFrame extends EmbeddedFrame {
    private final int surfaceId;

    @SuppressWarnings("deprecation")
    public AppletFrame(int surfaceId, Rectangle bounds) {
        this.surfaceId = surfaceId;
        super.reshape(bounds.x, bounds.y, bounds.width, bounds.height);
    }

    @Override
    public void addNotify() {
        synchronized (getTreeLock()) {
            if (!isDisplayable()) {
                setPeer(PageToolkit.adopt(new SoftWindowPeer<>(this, surfaceId)));
            }
            super.addNotify();
        }
    }

    /** The page alone decides where the box is and how large. */
    @Override
    @SuppressWarnings("deprecation")
    public void reshape(int x, int y, int width, int height) {}

    /** Applets draw their progress from init, while they are still hidden so as to get no paint or mouse events. */
    public void showDrawingOf(Component applet) {
        SoftComponentPeer<?> peer = AWTAccessor.getComponentAccessor().getPeer(applet);
        peer.layer.setVisible(true);
    }

    /** Makes a component the one that gets the keys when the visitor comes to this box, unless the applet chose. */
    public void preferFocusOn(Component fallback) {
        if (getFocusOwner() == null && getMostRecentFocusOwner() == null) {
            AWTAccessor.getKeyboardFocusManagerAccessor().setMostRecentFocusOwner(this, fallback);
        }
    }

    /** Tab from the last component goes on into the page. */
    @Override
    protected boolean traverseOut(boolean forward) {
        Page.send("leave", surfaceId, forward);
        return true;
    }

    /** Keys reach the applet only while it has the focus, so there is nothing to register with the page. */
    @Override
    public void registerAccelerator(AWTKeyStroke stroke) {}

    @Override
    public void unregisterAccelerator(AWTKeyStroke stroke) {}
}
