import java.applet.Applet;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Toolkit;

/** Shows an applet on desktop Java, and exits as soon as its first frame is on the screen. */
public class ShowApplet {
    public static void main(String[] arguments) throws Exception {
        Applet applet = (Applet) Class.forName(arguments[0]).getConstructor().newInstance();
        Frame frame = new Frame();
        frame.add(applet);
        frame.setSize(400, 300);
        applet.init();
        frame.setVisible(true);
        applet.start();
        EventQueue.invokeAndWait(new Runnable() {
            @Override
            public void run() {
                applet.paintAll(applet.getGraphics());
                Toolkit.getDefaultToolkit().sync();
            }
        });
        Runtime.getRuntime().halt(0);
    }
}
