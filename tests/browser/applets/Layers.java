import java.applet.Applet;
import java.awt.Canvas;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.concurrent.locks.LockSupport;

/** A red canvas above a blue one on green. The blue and the green come from a thread, by Graphics kept since init. */
public class Layers extends Applet {
    @Override
    public void init() {
        Canvas red = new Canvas();
        red.setBackground(Color.RED);
        red.setBounds(20, 20, 60, 60);
        Canvas blue = new Canvas();
        blue.setBounds(50, 50, 80, 80);
        setLayout(null);
        add(red);
        add(blue);
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent press) {
                red.setVisible(false);
                blue.setSize(140, 140);
            }
        });

        Graphics onBlue = blue.getGraphics();
        Graphics onApplet = getGraphics();
        new Thread(() -> {
            while (true) {
                flood(onBlue, Color.BLUE);
                flood(onApplet, Color.GREEN);
                LockSupport.parkNanos(20_000_000);
            }
        }).start();
    }

    private static void flood(Graphics graphics, Color color) {
        graphics.setColor(color);
        graphics.fillRect(-500, -500, 1000, 1000);
    }
}
