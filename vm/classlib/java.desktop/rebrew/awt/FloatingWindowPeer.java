package rebrew.awt;

import java.awt.Container;
import java.awt.Dialog;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Insets;
import java.awt.MenuBar;
import java.awt.Rectangle;
import java.awt.Window;
import java.awt.event.WindowEvent;
import rebrew.awt.widgets.MenuStrip;
import rebrew.page.Page;
import sun.awt.AWTAccessor;

/**
 * A Frame, Dialog or Window over the page. The page draws the title bar and border on top of the insets, where no
 * applet can paint over the mark that says whose window it is.
 */
final class FloatingWindowPeer extends SoftWindowPeer<Window> {
    /** web/page/styles.ts draws the frame with the same measures. */
    private static final int BORDER = 4;
    private static final int TITLE_BAR = 26;
    private static final int NARROWEST_TITLED = 160;

    private final boolean titled;
    private volatile String title = "";
    private volatile boolean resizable;
    private volatile boolean focusable;
    private volatile MenuStrip menuStrip;
    private volatile Dimension smallest = new Dimension();
    /** Where the window was before it was maximised, or null. */
    private volatile Rectangle normalBounds;
    private Window focusedBefore;

    FloatingWindowPeer(Window target) {
        super(target, Surface.nextFloatingId());
        if (target instanceof Frame frame) {
            titled = !frame.isUndecorated();
            setTitle(frame.getTitle());
            resizable = frame.isResizable();
        } else if (target instanceof Dialog dialog) {
            titled = !dialog.isUndecorated();
            setTitle(dialog.getTitle());
            resizable = dialog.isResizable();
        } else {
            titled = false;
        }
        updateInsets();
    }

    private void updateInsets() {
        Insets insets = titled ? new Insets(TITLE_BAR, BORDER, BORDER, BORDER) : new Insets(0, 0, 0, 0);
        MenuStrip strip = menuStrip;
        if (strip != null) {
            strip.place(insets.left, insets.top, layer.bounds().width - insets.left - insets.right);
            insets.top += MenuStrip.HEIGHT;
        }
        layer.setInsets(insets);
    }

    private void announce() {
        if (layer.isShowing()) {
            int style = (titled ? Surface.TITLED : 0) | (titled && resizable ? Surface.RESIZABLE : 0)
                    | (focusable ? Surface.FOCUSABLE : 0) | (isBlocked() ? Surface.BLOCKED : 0);
            SoftWindowPeer<?> owner = showingPeerOf(COMPONENTS.getParent(target));
            surface.showFloating(title, style, owner == null ? Surface.NO_OWNER : owner.surface.id, smallest);
        }
    }

    @Override
    public void setVisible(boolean visible) {
        if (!visible) {
            super.setVisible(false);
            surface.hideFloating();
            returnFocusToOwner();
            return;
        }
        focusable = target.isFocusableWindow();
        focusedBefore = Focus.PEER.getCurrentFocusedWindow();
        if (target instanceof Frame frame) {
            setState(AWTAccessor.getFrameAccessor().getExtendedState(frame));
        }
        super.setVisible(true);
        updateMinimumSize();
        // The page may hear of the window only after a frame that showed it, and would have dropped those pixels.
        layer.damage();
        if (focusable && titled && !isBlocked() && target.isAutoRequestFocus()) {
            Focus.PEER.request(this);
        }
    }

    private void returnFocusToOwner() {
        SoftWindowPeer<?> owner = showingPeerOf(COMPONENTS.getParent(target));
        SoftWindowPeer<?> next = owner != null ? owner : showingPeerOf(focusedBefore);
        if (Focus.PEER.getCurrentFocusedWindow() == target && next != null) {
            Focus.PEER.request(next);
        }
        focusedBefore = null;
        Focus.PEER.leave(target);
    }

    private static SoftWindowPeer<?> showingPeerOf(Container window) {
        return window != null && COMPONENTS.getPeer(window) instanceof SoftWindowPeer<?> peer && peer.layer.isShowing()
                ? peer
                : null;
    }

    void toggleMaximized() {
        if (resizable && !isBlocked()) {
            int state = getState() ^ Frame.MAXIMIZED_BOTH;
            later(target instanceof Frame frame ? () -> frame.setExtendedState(state) : () -> setState(state));
        }
    }

    @Override
    public int getState() {
        return normalBounds == null ? Frame.NORMAL : Frame.MAXIMIZED_BOTH;
    }

    @Override
    public void setState(int wanted) {
        int old = getState();
        int state = (wanted & Frame.MAXIMIZED_BOTH) == Frame.MAXIMIZED_BOTH ? Frame.MAXIMIZED_BOTH : Frame.NORMAL;
        if (state != old) {
            Rectangle bounds = state == Frame.NORMAL ? normalBounds : Screen.CONFIGURATION.getBounds();
            normalBounds = state == Frame.NORMAL ? null : layer.bounds();
            reshapedByPage(bounds);
            announce();
            post(new WindowEvent(target, WindowEvent.WINDOW_STATE_CHANGED, old, state));
        }
    }

    @Override
    public void updateMinimumSize() {
        smallest = target.isMinimumSizeSet() ? target.getMinimumSize() : new Dimension();
        announce();
    }

    @Override
    boolean openMenuBar() {
        MenuStrip strip = menuStrip;
        if (strip != null) {
            strip.openNeighbour(1);
        }
        return strip != null;
    }

    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        Insets insets = getInsets();
        int fittedWidth = titled ? Math.max(width, NARROWEST_TITLED) : width;
        int fittedHeight = Math.max(height, insets.top + insets.bottom);
        COMPONENTS.setSize(target, fittedWidth, fittedHeight);
        super.setBounds(x, y, fittedWidth, fittedHeight, operation);
        announce();
    }

    @Override
    void reshape(Rectangle bounds) {
        super.reshape(bounds);
        if (menuStrip != null) {
            updateInsets();
        }
    }

    @Override
    public void setMenuBar(MenuBar menuBar) {
        if (menuStrip != null) {
            menuStrip.remove();
        }
        menuStrip = menuBar == null ? null : new MenuStrip(menuBar, layer);
        updateInsets();
        if (layer.isShowing()) {
            later(target::revalidate);
        }
    }

    @Override
    public void setTitle(String newTitle) {
        title = newTitle == null ? "" : newTitle;
        announce();
    }

    @Override
    public void setResizable(boolean newResizable) {
        resizable = newResizable;
        announce();
    }

    @Override
    public void updateFocusableWindowState() {
        focusable = target.isFocusableWindow();
        announce();
    }

    @Override
    public void setModalBlocked(Dialog blocker, boolean isBlocked) {
        super.setModalBlocked(blocker, isBlocked);
        announce();
    }

    @Override
    public void toFront() {
        Page.send("stack", surface.id, true);
        if (focusable && titled && layer.isShowing() && !isBlocked() && target.isAutoRequestFocus()) {
            Focus.PEER.request(this);
        }
    }

    @Override
    public void toBack() {
        Page.send("stack", surface.id, false);
    }
}
