package rebrew.awt;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import rebrew.page.Page;

/** A canvas on the page, showing a tree of layers: an applet's box, a floating window or an open menu. */
public final class Surface {
    /** Bits of a floating surface's style. */
    static final int TITLED = 1;
    static final int RESIZABLE = 2;
    static final int FOCUSABLE = 4;
    static final int BLOCKED = 8;
    static final int NO_OWNER = 0;

    /** The page numbers applets upwards from 1, so floating surfaces count downwards from -1. */
    private static final AtomicInteger lastFloatingId = new AtomicInteger();
    private static final Map<Integer, Surface> open = new ConcurrentHashMap<>();

    final int id;
    final Layer root;
    /** Null for the surface of a menu. */
    final SoftWindowPeer<?> window;
    /** Calls of paint and update in progress, whose half-drawn state would flicker if it were shown. */
    final AtomicInteger painters = new AtomicInteger();
    volatile long paintStartMillis;
    private String cursor = "default";
    private boolean takesWheel;

    Surface(int id, Layer root, SoftWindowPeer<?> window) {
        this.id = id;
        this.root = root;
        this.window = window;
        open.put(id, this);
    }

    /** Shows a layer above everything, with no frame and no claim on the keyboard focus. */
    public static Surface popUp(Layer root) {
        Surface surface = new Surface(nextFloatingId(), root, null);
        surface.showFloating("", 0, NO_OWNER, new Dimension());
        root.setVisible(true);
        return surface;
    }

    static int nextFloatingId() {
        return lastFloatingId.decrementAndGet();
    }

    /** Null once it has closed: messages about it may still be on their way. */
    static Surface withId(int id) {
        return open.get(id);
    }

    static Collection<Surface> all() {
        return open.values();
    }

    /** Opens the surface over the page, or brings its place, title and style up to date. */
    void showFloating(String title, int style, int owner, Dimension smallest) {
        Rectangle bounds = root.bounds();
        Page.send("window", id, bounds.x, bounds.y, bounds.width, bounds.height, title, style, owner, smallest.width,
                smallest.height);
    }

    void hideFloating() {
        Page.send("hide", id);
        cursor = "default";
        takesWheel = false;
    }

    /** Takes a value of the CSS cursor property. */
    void setCursor(String newCursor) {
        if (!newCursor.equals(cursor)) {
            cursor = newCursor;
            Page.send("cursor", id, newCursor);
        }
    }

    void setTakesWheel(boolean takes) {
        if (takes != takesWheel) {
            takesWheel = takes;
            Page.send("wheel", id, takes);
        }
    }

    public void close() {
        open.remove(id);
        root.detach();
        if (id < 0) {
            hideFloating();
        }
    }
}
