import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;

/** Prints its life cycle and what it knows of its page. */
public class Greeter extends Applet {
    private static int instances;

    @Override
    public void init() {
        instances++;
        System.out.println("init " + instances + " " + getParameter("Greeting") + " " + getWidth() + "x" + getHeight());
        System.out.println("code base " + getCodeBase());
        if (getParameter("friend") != null) {
            Applet friend = getAppletContext().getApplet(getParameter("friend"));
            System.out.println(getParameter("name") + " found " + friend.getParameter("name"));
        }
    }

    @Override
    public void start() {
        System.out.println("start " + isActive());
    }

    @Override
    public void stop() {
        System.out.println("stop " + isActive());
    }

    @Override
    public void destroy() {
        System.out.println("destroy");
    }

    @Override
    public void paint(Graphics graphics) {
        graphics.setColor(new Color(0x336699));
        graphics.fillRect(0, 0, getWidth(), getHeight());
    }
}
