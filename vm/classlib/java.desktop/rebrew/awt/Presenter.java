package rebrew.awt;

import rebrew.page.Page;

/**
 * Sends what has been drawn to the page. A frame goes out only when the page has shown the one before, so a fast
 * applet builds no backlog, and nothing runs while nothing is drawn.
 */
public final class Presenter {
    /** A paint that takes longer than this is shown as it goes. */
    private static final long LONGEST_HIDDEN_PAINT_MILLIS = 100;

    private static final Object signal = new Object();
    private static final Object frameLock = new Object();
    private static final Compositor compositor = new Compositor();
    private static volatile boolean wanted;
    private static volatile boolean pageIsReady = true;

    /** Read and written without a lock, as a stale value costs at most one early or late frame. */
    private static Thread lastDrawer;
    private static Thread incessantDrawer;

    private Presenter() {}

    static void start() {
        Page.on("shown", message -> {
            pageIsReady = true;
            signal();
        });
        Page.on("redraw", message -> Page.startService("AWT-Redraw", Presenter::redraw));
        Page.startService("AWT-Presenter", Presenter::run);
    }

    static void noteDrawing() {
        lastDrawer = Thread.currentThread();
    }

    private static void redraw() {
        for (Surface surface : Surface.all()) {
            surface.root.damage();
        }
        pageIsReady = true;
        present();
        signal();
        Page.send("redrawn");
    }

    static void wake() {
        if (!wanted) {
            synchronized (signal) {
                signal.notify();
                wanted = true;
            }
        }
    }

    private static void signal() {
        synchronized (signal) {
            signal.notify();
        }
    }

    static void beginPaint(Surface surface) {
        if (surface.painters.getAndIncrement() == 0) {
            surface.paintStartMillis = System.currentTimeMillis();
        }
    }

    /** The painting thread presents, since an applet that repaints without pause is never idle when we look. */
    static void endPaint(Surface surface) {
        surface.painters.decrementAndGet();
        presentIfReady();
    }

    static void presentIfReady() {
        if (wanted && pageIsReady) {
            present();
        }
    }

    private static void run() {
        while (true) {
            try {
                synchronized (signal) {
                    while (!wanted || !pageIsReady) {
                        signal.wait();
                    }
                }
                awaitPause();
                if (pageIsReady && !present()) {
                    Thread.sleep(LONGEST_HIDDEN_PAINT_MILLIS / 4);
                }
            } catch (InterruptedException | RuntimeException | OutOfMemoryError failure) {
                failure.printStackTrace();
            }
        }
    }

    /**
     * A thread that draws outside paint has finished a picture when it pauses. One that never does is not waited for.
     */
    private static void awaitPause() throws InterruptedException {
        Thread drawer = lastDrawer;
        long deadline = System.currentTimeMillis() + LONGEST_HIDDEN_PAINT_MILLIS;
        while (drawer != null && drawer != Thread.currentThread() && drawer.getState() == Thread.State.RUNNABLE) {
            if (drawer == incessantDrawer || System.currentTimeMillis() > deadline) {
                incessantDrawer = drawer;
                return;
            }
            if (!wanted) {
                return;
            }
            Thread.sleep(1);
        }
        incessantDrawer = null;
    }

    /** Sends a frame now. Returns false if a surface was left out because it is being painted. */
    public static boolean present() {
        synchronized (frameLock) {
            wanted = false;
            boolean complete = true;
            boolean sent = false;
            for (Surface surface : Surface.all()) {
                if (isMidPaint(surface)) {
                    complete = false;
                } else {
                    sent |= compositor.sendDamage(surface);
                }
            }
            if (sent) {
                pageIsReady = false;
                Page.send("frame");
            }
            if (!complete) {
                wake();
            }
            return complete;
        }
    }

    private static boolean isMidPaint(Surface surface) {
        return surface.painters.get() > 0
                && System.currentTimeMillis() - surface.paintStartMillis < LONGEST_HIDDEN_PAINT_MILLIS;
    }
}
