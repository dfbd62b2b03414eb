import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;

/** The applet that the manual's examples name, with the methods that they call. */
public class Clock extends Applet {
    public void setLevel(int level) {
        System.out.println("level " + level);
    }

    @Override
    @SuppressWarnings("deprecation")
    public void move(int x, int y) {
        System.out.println("move " + x + "," + y);
    }

    @Override
    public void paint(Graphics graphics) {
        String color = getParameter("bgcolor");
        graphics.setColor(new Color(color == null ? 0x336699 : Integer.parseInt(color, 16)));
        graphics.fillRect(0, 0, getWidth(), getHeight());
    }
}
