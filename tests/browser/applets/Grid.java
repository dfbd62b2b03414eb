import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Image;

/** Covers red with green, a line and a point at a time, off the screen and on it. */
public class Grid extends Applet {
    private static void cover(Graphics graphics) {
        graphics.setColor(Color.RED);
        graphics.fillRect(0, 0, 20, 20);
        graphics.setColor(Color.GREEN);
        graphics.drawRect(0, 0, 19, 19);
        for (int i = 1; i < 19; i++) {
            graphics.drawLine(1, i, 17, i);
            graphics.drawLine(18, i, 18, i);
        }
    }

    @Override
    public void paint(Graphics graphics) {
        Image buffer = createImage(20, 20);
        cover(buffer.getGraphics());
        buffer.flush();
        cover(graphics);
        graphics.drawImage(buffer, 20, 0, this);
    }
}
