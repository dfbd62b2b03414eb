package rebrew.awt;

import java.awt.Point;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.MouseEvent;
import java.awt.peer.MouseInfoPeer;
import rebrew.page.Message;
import rebrew.page.Page;
import sun.awt.SunToolkit;
import sun.awt.UngrabEvent;

/** Routes the page's pointer to layers: capture while a button is down, entering and leaving, clicks and grabs. */
public final class Pointer implements MouseInfoPeer {
    private static final int ANY_BUTTON =
            InputEvent.BUTTON1_DOWN_MASK | InputEvent.BUTTON2_DOWN_MASK | InputEvent.BUTTON3_DOWN_MASK;
    /** A hand moves a little during a click. */
    private static final int CLICK_SLACK = 2;

    private static volatile InputGrab menu;
    private static volatile Window grabbingWindow;
    private static volatile PointerInput latest = new PointerInput(MouseEvent.MOUSE_MOVED, 0, 0, 0, 0, 0);
    private static volatile Layer hovered;
    private static Layer captor;
    /** The press that a release would complete as a click. */
    private static PointerInput press;

    static void listen() {
        Page.on("pointer", Pointer::receive);
        Page.on("dismiss", message -> dismissPopups());
    }

    public static void grab(InputGrab newMenu) {
        InputGrab previous = menu;
        if (previous != null) {
            previous.cancel();
        }
        menu = newMenu;
    }

    public static void release(InputGrab closedMenu) {
        if (menu == closedMenu) {
            menu = null;
        }
    }

    static PointerInput latest() {
        return latest;
    }

    static InputGrab openMenu() {
        return menu;
    }

    /** Swing's menus grab their window, to hear of a press anywhere else. Null ends the grab. */
    static void grabFor(Window window) {
        grabbingWindow = window;
    }

    static void dismissPopups() {
        grab(null);
        ungrabUnlessWithin(null);
    }

    private static void ungrabUnlessWithin(SoftWindowPeer<?> pressed) {
        Window window = grabbingWindow;
        if (window != null && (pressed == null || !pressed.isWithin(window))) {
            SunToolkit.postEvent(SunToolkit.targetToAppContext(window), new UngrabEvent(window));
        }
    }

    private static void receive(Message message) {
        Surface surface = Surface.withId(message.nextNumber());
        int x = message.nextNumber();
        int y = message.nextNumber();
        Point origin = new Point(message.nextNumber(), message.nextNumber());
        PointerInput input = new PointerInput(message.nextNumber(), origin.x + x, origin.y + y, message.nextNumber(),
                message.nextNumber(), message.nextNumber());
        if (surface == null) {
            return;
        }
        if (surface.window != null) {
            surface.window.foundAt(origin);
        }
        latest = input;
        InputGrab grab = menu;
        if (grab != null) {
            captor = null;
            grab.pointer(input);
        } else if (surface.window != null && !surface.window.isBlocked()) {
            route(surface, input.id() == MouseEvent.MOUSE_EXITED ? null : surface.root.layerAt(x, y), input);
        }
    }

    private static void route(Surface surface, Layer under, PointerInput input) {
        hover(under, input);
        boolean buttonIsDown = (input.modifiers() & ANY_BUTTON) != 0;
        switch (input.id()) {
        case MouseEvent.MOUSE_PRESSED -> {
            ungrabUnlessWithin(surface.window);
            captor = captor == null ? under : captor;
            press = input;
            deliver(captor, input);
        }
        case MouseEvent.MOUSE_RELEASED -> {
            deliver(captor, input);
            if (press != null) {
                deliver(captor, input.as(MouseEvent.MOUSE_CLICKED));
            }
            press = null;
            captor = buttonIsDown ? captor : null;
        }
        case MouseEvent.MOUSE_MOVED -> {
            if (!buttonIsDown) {
                captor = null;
                deliver(under, input);
            } else if (press == null || hasLeft(press, input)) {
                press = null;
                deliver(captor, input.as(MouseEvent.MOUSE_DRAGGED));
            }
        }
        case MouseEvent.MOUSE_WHEEL -> deliver(under, input);
        default -> {
        }
        }
        refreshCursor(surface.window);
    }

    private static boolean hasLeft(PointerInput from, PointerInput to) {
        return Math.abs(to.screenX() - from.screenX()) > CLICK_SLACK
                || Math.abs(to.screenY() - from.screenY()) > CLICK_SLACK;
    }

    private static void hover(Layer under, PointerInput input) {
        if (under != hovered) {
            deliver(hovered, input.as(MouseEvent.MOUSE_EXITED));
            hovered = under;
            deliver(under, input.as(MouseEvent.MOUSE_ENTERED));
        }
    }

    private static void deliver(Layer layer, PointerInput input) {
        if (layer != null) {
            layer.owner.pointer(input);
        }
    }

    private static SoftComponentPeer<?> hoveredPeer() {
        Layer layer = hovered;
        return layer != null && layer.owner instanceof SoftComponentPeer<?> peer ? peer : null;
    }

    /** Finding the component under the pointer needs the tree lock, so it is done on the window's event thread. */
    static void refreshCursor(SoftWindowPeer<?> window) {
        SoftComponentPeer<?> peer = hoveredPeer();
        if (peer != null && peer.window() == window && !window.cursorIsPending.getAndSet(true)) {
            peer.later(() -> {
                window.cursorIsPending.set(false);
                SoftComponentPeer<?> current = hoveredPeer();
                // A drag shows cursors of its own.
                if (current != null && current.window() == window && !(menu instanceof Drag)) {
                    Point at = latest.within(current.layer);
                    window.surface.setCursor(Cursors.toCss(current.cursorAt(at)));
                    window.surface.setTakesWheel(current.takesWheelAt(at));
                }
            });
        }
    }

    @Override
    public int fillPointWithCoords(Point point) {
        PointerInput input = latest;
        point.setLocation(input.screenX(), input.screenY());
        return 0;
    }

    @Override
    public boolean isWindowUnderMouse(Window window) {
        SoftComponentPeer<?> peer = hoveredPeer();
        return peer != null && peer.window().target == window;
    }
}
