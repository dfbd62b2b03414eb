import java.applet.Applet;
import java.awt.BorderLayout;
import java.awt.Button;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GridLayout;
import java.awt.Image;
import java.awt.Label;
import java.awt.Panel;
import java.awt.TextField;
import java.util.Hashtable;
import java.util.StringTokenizer;
import java.util.Vector;

/**
 * Does what most applets do before their first frame. The build runs it before it takes the applets' snapshot, so that
 * the classes that it uses are initialised there.
 */
@SuppressWarnings("serial")
public final class Rehearsal extends Applet implements Runnable {
    private Image buffer;
    private Image picture;

    @Override
    public void init() {
        setBackground(Color.white);
        setLayout(new BorderLayout());
        Vector<String> words = new Vector<>();
        StringTokenizer tokens = new StringTokenizer(getParameter("words"));
        while (tokens.hasMoreTokens()) {
            words.addElement(tokens.nextToken().trim().toUpperCase());
        }
        new Hashtable<>().put(words.elementAt(0), Integer.parseInt("ff", 16) + " " + Math.sqrt(2));
        Panel controls = new Panel();
        controls.add(new Label(words.elementAt(0)));
        controls.add(new TextField(words.elementAt(1), 5));
        controls.add(new Button(words.elementAt(1)));
        add("South", controls);
        Dimension size = getSize();
        buffer = createImage(size.width, size.height);
        Panel more = new Panel(new GridLayout(1, 0));
        add("North", more);
        picture = RarerThings.use(this, more);
        showStatus(getCodeBase() + " " + getDocumentBase());
    }

    @Override
    public void start() {
        new Thread(this, "animator").start();
    }

    @Override
    public void run() {
        try {
            Thread.sleep(1);
            repaint();
        } catch (InterruptedException interruption) {
            // The applet has been stopped.
        }
    }

    @Override
    public void update(Graphics screen) {
        paint(screen);
    }

    @Override
    public void paint(Graphics screen) {
        Graphics graphics = buffer.getGraphics();
        graphics.setColor(new Color(200, 220, 240));
        graphics.fillRect(0, 0, 90, 90);
        graphics.drawRect(1, 1, 80, 80);
        graphics.drawLine(0, 0, 70, 40);
        graphics.fillOval(10, 10, 30, 20);
        graphics.drawOval(10, 10, 30, 20);
        graphics.fillPolygon(new int[] {5, 40, 20}, new int[] {5, 10, 50}, 3);
        graphics.setFont(new Font("Helvetica", Font.BOLD, 14));
        FontMetrics metrics = graphics.getFontMetrics();
        graphics.drawString("Rebrew", metrics.stringWidth("R"), metrics.getHeight());
        RarerThings.draw(graphics, picture, this);
        graphics.dispose();
        screen.drawImage(buffer, 0, 0, this);
    }
}
