import java.awt.Canvas;
import java.awt.Graphics;
import java.util.concurrent.locks.LockSupport;

/** A canvas that advances and redraws sixty times a second, on a thread of its own. */
abstract class Animation extends Canvas {
    private static final long FRAME_NANOS = 1_000_000_000 / 60;

    private volatile Thread thread;

    /** Moves on by one frame. Like paint, it holds this canvas's monitor. */
    abstract void advance();

    final void start() {
        thread = new Thread(this::animate);
        thread.start();
    }

    final void stop() {
        thread = null;
    }

    private void animate() {
        for (long due = System.nanoTime(); thread == Thread.currentThread();) {
            synchronized (this) {
                advance();
            }
            repaint();
            due = Math.max(due + FRAME_NANOS, System.nanoTime() + FRAME_NANOS / 8);
            LockSupport.parkNanos(due - System.nanoTime());
        }
    }

    /** Every frame covers the whole canvas, so there is nothing to clear. */
    @Override
    public final void update(Graphics graphics) {
        paint(graphics);
    }
}
