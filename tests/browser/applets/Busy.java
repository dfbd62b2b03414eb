import java.applet.Applet;
import java.awt.AWTEvent;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;

/** Blue, then green after a click and red after a key, beside a thread that never pauses. */
public class Busy extends Applet implements Runnable {
    private volatile long n;
    private long countAtClick;
    private Color color = Color.BLUE;

    @Override
    public void start() {
        enableEvents(AWTEvent.MOUSE_EVENT_MASK | AWTEvent.KEY_EVENT_MASK);
        Thread counter = new Thread(this);
        counter.setPriority(Thread.MAX_PRIORITY);
        counter.start();
    }

    @Override
    public void run() {
        while (true) {
            n++;
        }
    }

    @Override
    protected void processEvent(AWTEvent event) {
        if (event.getID() == MouseEvent.MOUSE_PRESSED) {
            countAtClick = n;
            color = Color.GREEN;
        } else if (event.getID() == KeyEvent.KEY_TYPED) {
            System.out.println(n > countAtClick ? "the count has risen" : "the count is stuck");
            color = Color.RED;
        }
        repaint();
    }

    @Override
    public void paint(Graphics graphics) {
        graphics.setColor(color);
        graphics.fillRect(0, 0, getWidth(), getHeight());
    }
}
