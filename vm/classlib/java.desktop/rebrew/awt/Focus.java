package rebrew.awt;

import java.awt.AWTEvent;
import java.awt.Component;
import java.awt.Window;
import java.awt.event.FocusEvent;
import java.awt.event.WindowEvent;
import rebrew.page.Page;
import sun.awt.KeyboardFocusManagerPeerImpl;
import sun.awt.SunToolkit;
import sun.awt.TimedWindowEvent;

/** Which window and heavyweight component have the keyboard, kept in step with the browser's own focus. */
final class Focus extends KeyboardFocusManagerPeerImpl {
    static final Focus PEER = new Focus();

    private volatile Window focusedWindow;
    private volatile Component focusOwner;

    private Focus() {}

    static void listen() {
        Page.on("focus", message -> {
            SoftWindowPeer<?> window = SoftWindowPeer.withId(message.nextNumber());
            if (window != null && !window.isBlocked()) {
                PEER.moveTo(window.target);
            }
        });
        Page.on("blur", message -> {
            SoftWindowPeer<?> window = SoftWindowPeer.withId(message.nextNumber());
            if (window != null) {
                Pointer.grab(null);
                PEER.leave(window.target);
            }
        });
    }

    /** Assumes that the page agrees. When the visitor is busy elsewhere on it, it answers with a blur. */
    void request(SoftWindowPeer<?> window) {
        if (focusedWindow != window.target) {
            moveTo(window.target);
            Page.send("focus", window.surface.id);
        }
    }

    synchronized void leave(Window window) {
        if (focusedWindow == window) {
            moveTo(null);
        }
    }

    private synchronized void moveTo(Window window) {
        Window previous = focusedWindow;
        if (previous == window) {
            return;
        }
        focusedWindow = window;
        if (previous != null) {
            post(previous, WindowEvent.WINDOW_LOST_FOCUS, window);
        }
        if (window != null) {
            post(window, WindowEvent.WINDOW_GAINED_FOCUS, previous);
        }
    }

    private static void post(Window window, int id, Window opposite) {
        AWTEvent event = new TimedWindowEvent(window, id, opposite, Keyboard.nextEventTime());
        SunToolkit.postEvent(SunToolkit.targetToAppContext(window), event);
    }

    boolean transfer(SoftComponentPeer<?> peer, Component descendant, boolean temporary, boolean mayChangeWindow,
            long time, FocusEvent.Cause cause) {
        Component target = peer.target;
        if (processSynchronousLightweightTransfer(target, descendant, temporary, mayChangeWindow, time)) {
            return true;
        }
        int verdict = shouldNativelyFocusHeavyweight(target, descendant, temporary, mayChangeWindow, time, cause);
        if (verdict != SNFH_SUCCESS_PROCEED) {
            return verdict == SNFH_SUCCESS_HANDLED;
        }
        SoftWindowPeer<?> window = peer.window();
        if (window.isBlocked() || !window.layer.isShowing()) {
            removeLastFocusRequest(target);
            return false;
        }
        request(window);
        return deliverFocus(descendant, target, temporary, mayChangeWindow, time, cause, focusOwner);
    }

    @Override
    public void setCurrentFocusedWindow(Window window) {
        focusedWindow = window;
    }

    @Override
    public Window getCurrentFocusedWindow() {
        return focusedWindow;
    }

    @Override
    public void setCurrentFocusOwner(Component owner) {
        focusOwner = owner;
    }

    @Override
    public Component getCurrentFocusOwner() {
        return focusOwner;
    }
}
