import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;
import java.util.Date;

/** Adds a red column, ten pixels wide, each tenth of a second. The corner's colour is random. */
@SuppressWarnings({"removal", "serial"})
public class Metronome extends Applet implements Runnable {
    private final Color corner = new Color((int) (Math.random() * 0x1000000));
    private volatile int beats;

    @Override
    public void start() {
        System.out.println(getParameter("greeting") + " " + new Date().toInstant().toString().substring(0, 16));
        new Thread(this).start();
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(100);
                beats++;
                repaint();
            }
        } catch (InterruptedException ended) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void paint(Graphics g) {
        g.setColor(Color.BLUE);
        g.fillRect(0, 0, getWidth(), getHeight());
        g.setColor(Color.RED);
        g.fillRect(0, 0, 10 * beats, getHeight());
        g.setColor(corner);
        g.fillRect(0, getHeight() - 1, 1, 1);
    }
}
