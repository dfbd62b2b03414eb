import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;

// The size and parameters come from a tag in a comment, as in appletviewer.
/* <applet width="320" height="320"><param name="points" value="200"></applet> */
public class Rosette extends Applet {
    private int factor = 4;

    @Override
    public void init() {
        setBackground(new Color(0x0b1020));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent click) {
                showStatus("times " + ++factor);
                repaint();
            }
        });
        showStatus("click me");
    }

    @Override
    public void paint(Graphics graphics) {
        Graphics2D pen = (Graphics2D) graphics;
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.translate(getWidth() / 2, getHeight() / 2);
        int points = Integer.parseInt(getParameter("points"));
        double radius = Math.min(getWidth(), getHeight()) * 0.46;
        for (int i = 0; i < points; i++) {
            double from = 2 * Math.PI * i / points;
            double to = from * factor;
            pen.setColor(Color.getHSBColor((float) i / points, 0.55f, 1));
            pen.drawLine((int) (radius * Math.cos(from)), (int) (radius * Math.sin(from)),
                    (int) (radius * Math.cos(to)), (int) (radius * Math.sin(to)));
        }
    }
}
