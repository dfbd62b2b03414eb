import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Image;

/** Redraws all of its box through a buffer, up to a hundred times a second. */
public class Animation extends Applet implements Runnable {
    private Image buffer;
    private int frame;

    @Override
    public void start() {
        buffer = createImage(getWidth(), getHeight());
        new Thread(this).start();
    }

    @Override
    public void run() {
        try {
            while (true) {
                repaint();
                Thread.sleep(10);
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void update(Graphics graphics) {
        Graphics back = buffer.getGraphics();
        frame++;
        back.setColor(new Color(frame & 0xff));
        back.fillRect(0, 0, getWidth(), getHeight());
        for (int ball = 0; ball < 50; ball++) {
            back.setColor(new Color(ball * 0x051307));
            back.fillOval((ball * 97 + frame * 3) % getWidth(), (ball * 61 + frame * 2) % getHeight(), 40, 40);
        }
        back.drawString("Frame " + frame, 10, 20);
        back.dispose();
        graphics.drawImage(buffer, 0, 0, null);
    }
}
