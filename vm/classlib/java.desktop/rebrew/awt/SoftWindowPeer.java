package rebrew.awt;

import java.awt.Component;
import java.awt.Dialog;
import java.awt.Frame;
import java.awt.MenuBar;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.SystemColor;
import java.awt.TextComponent;
import java.awt.Window;
import java.awt.event.ComponentEvent;
import java.awt.event.WindowEvent;
import java.awt.im.InputMethodRequests;
import java.awt.peer.DialogPeer;
import java.awt.peer.FramePeer;
import java.awt.peer.WindowPeer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import rebrew.page.Page;

/** A window whose layer is the root of a surface. As it stands, it serves an applet's box in the page. */
class SoftWindowPeer<W extends Window> extends SoftContainerPeer<W> implements FramePeer, DialogPeer {
    /** Where the page last put each applet's box, which it may do while the applet's classes are still loading. */
    private static final Map<Integer, Rectangle> boxes = new HashMap<>();

    final Surface surface;
    final AtomicBoolean cursorIsPending = new AtomicBoolean();
    private volatile boolean blocked;
    private boolean offersTextInput;

    SoftWindowPeer(W target, int surfaceId) {
        super(target);
        surface = new Surface(surfaceId, layer, this);
    }

    static void listen() {
        Page.on("bounds", message -> {
            int id = message.nextNumber();
            Rectangle bounds = new Rectangle(
                    message.nextNumber(), message.nextNumber(), message.nextNumber(), message.nextNumber());
            synchronized (boxes) {
                if (id > 0) {
                    boxes.put(id, bounds);
                }
                SoftWindowPeer<?> window = withId(id);
                if (window != null) {
                    window.reshapedByPage(bounds);
                }
            }
        });
        Page.on("maximize", message -> {
            if (withId(message.nextNumber()) instanceof FloatingWindowPeer window) {
                window.toggleMaximized();
            }
        });
        Page.on("compose", message -> {
            SoftWindowPeer<?> window = withId(message.nextNumber());
            if (window != null) {
                window.later(() -> window.offerTextInput(window.target.getFocusOwner()));
            }
        });
        Page.on("picked", message -> {
            if (withId(message.nextNumber()) instanceof FilePicker picker) {
                picker.finish(message);
            }
        });
        Page.on("close", message -> {
            SoftWindowPeer<?> window = withId(message.nextNumber());
            if (window != null && !window.blocked) {
                window.post(new WindowEvent(window.target, WindowEvent.WINDOW_CLOSING));
            }
        });
    }

    static SoftWindowPeer<?> withId(int id) {
        Surface surface = Surface.withId(id);
        return surface == null ? null : surface.window;
    }

    @Override
    protected void initialize() {
        if (!target.isBackgroundSet()) {
            target.setBackground(target instanceof Dialog ? SystemColor.control : SystemColor.window);
        }
        if (!target.isForegroundSet()) {
            target.setForeground(SystemColor.windowText);
        }
        if (!target.isFontSet()) {
            target.setFont(DEFAULT_FONT);
        }
        super.initialize();
        synchronized (boxes) {
            Rectangle box = boxes.get(surface.id);
            if (box != null) {
                reshapedByPage(box);
            }
        }
    }

    @Override
    final SoftWindowPeer<?> window() {
        return this;
    }

    /** Whether this is the given window or one that it owns. */
    final boolean isWithin(Window owner) {
        Component window = target;
        while (window != null && window != owner) {
            window = COMPONENTS.getParent(window);
        }
        return window != null;
    }

    /** The page scrolls without telling us, so each pointer message says where the surface is now. */
    final void foundAt(Point origin) {
        Rectangle bounds = layer.bounds();
        if (surface.id > 0 && !origin.equals(bounds.getLocation())) {
            layer.setBounds(origin.x, origin.y, bounds.width, bounds.height);
            COMPONENTS.setLocation(target, origin.x, origin.y);
        }
    }

    final void reshapedByPage(Rectangle bounds) {
        COMPONENTS.setLocation(target, bounds.x, bounds.y);
        COMPONENTS.setSize(target, bounds.width, bounds.height);
        reshape(bounds);
    }

    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        reshape(new Rectangle(x, y, width, height));
    }

    /** AWT leaves it to a window's peer to report moves and resizes, even those that the program asked for. */
    void reshape(Rectangle bounds) {
        Rectangle old = layer.bounds();
        if (bounds.width != old.width || bounds.height != old.height) {
            post(new ComponentEvent(target, ComponentEvent.COMPONENT_RESIZED));
        }
        if (bounds.x != old.x || bounds.y != old.y) {
            post(new ComponentEvent(target, ComponentEvent.COMPONENT_MOVED));
        }
        super.setBounds(bounds.x, bounds.y, bounds.width, bounds.height, SET_BOUNDS);
    }

    /** The applet covers its frame, which so never needs pixels. */
    @Override
    protected void expose() {
        if (!(target instanceof AppletFrame)) {
            super.expose();
        }
    }

    /** Tells the page whether the new focus owner takes text, and so whether to raise a soft keyboard. */
    final void offerTextInput(Component focusOwner) {
        Point caret = focusOwner != null && focusOwner.isShowing() ? caretOnScreen(focusOwner) : null;
        if (caret != null || offersTextInput) {
            offersTextInput = caret != null;
            Point origin = getLocationOnScreen();
            Point at = caret != null ? caret : origin;
            Page.send("textInput", surface.id, offersTextInput, at.x - origin.x, at.y - origin.y);
        }
    }

    private static Point caretOnScreen(Component component) {
        if (component instanceof TextComponent && COMPONENTS.getPeer(component) instanceof SoftComponentPeer<?> peer) {
            return peer.caretLocation();
        }
        InputMethodRequests requests = component.getInputMethodRequests();
        return requests == null ? null : requests.getTextLocation(null).getLocation();
    }

    final boolean isBlocked() {
        return blocked;
    }

    @Override
    public void setModalBlocked(Dialog blocker, boolean isBlocked) {
        blocked = isBlocked;
    }

    @Override
    public void blockWindows(List<Window> windows) {
        for (Window window : windows) {
            WindowPeer peer = COMPONENTS.getPeer(window);
            if (peer != null) {
                peer.setModalBlocked((Dialog) target, true);
            }
        }
    }

    @Override
    public void dispose() {
        Focus.PEER.leave(target);
        surface.close();
        synchronized (boxes) {
            boxes.remove(surface.id);
        }
        super.dispose();
    }

    @Override
    public void setBoundsPrivate(int x, int y, int width, int height) {
        setBounds(x, y, width, height, SET_BOUNDS);
    }

    @Override
    public Rectangle getBoundsPrivate() {
        return layer.bounds();
    }

    @Override
    public void emulateActivation(boolean activate) {
        if (activate) {
            Focus.PEER.request(this);
        } else {
            Focus.PEER.leave(target);
        }
    }

    @Override
    public int getState() {
        return Frame.NORMAL;
    }

    // A box in a page has no title, menu bar or stacking order. FloatingWindowPeer gives these their meaning.

    @Override
    public void setTitle(String title) {}

    @Override
    public void setMenuBar(MenuBar menuBar) {}

    @Override
    public void setResizable(boolean resizable) {}

    @Override
    public void toFront() {}

    @Override
    public void toBack() {}

    @Override
    public void updateFocusableWindowState() {}

    @Override
    public void setState(int state) {}

    @Override
    public void updateMinimumSize() {}

    /** Returns whether there is a menu bar to open. */
    boolean openMenuBar() {
        return false;
    }

    // The toolkit reports these features as unsupported, or AWT allows a window system to ignore them.

    @Override
    public void setMaximizedBounds(Rectangle bounds) {}

    @Override
    public void updateAlwaysOnTopState() {}

    @Override
    public void updateIconImages() {}

    @Override
    public void setOpacity(float opacity) {}

    @Override
    public void setOpaque(boolean opaque) {}

    @Override
    public void updateWindow() {}

    @Override
    public void repositionSecurityWarning() {}
}
