import java.applet.Applet;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Polygon;
import java.text.SimpleDateFormat;
import java.util.Date;

/** An AWT applet that needs more than the snapshot holds: dates, a second typeface and a rarer class. */
public class ClockSample extends Applet {
    @Override
    public void paint(Graphics graphics) {
        graphics.fillPolygon(new Polygon(new int[] {48, 52, 70}, new int[] {48, 52, 20}, 3));
        graphics.setFont(new Font("Serif", Font.PLAIN, 14));
        graphics.drawString(new SimpleDateFormat("EEE MMM dd HH:mm:ss yyyy").format(new Date()), 5, 125);
        graphics.drawString(new Date().toString(), 5, 145);
    }
}
