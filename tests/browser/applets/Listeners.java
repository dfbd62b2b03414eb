import java.applet.Applet;
import java.awt.Canvas;
import java.awt.Cursor;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;

/** Prints the events of a canvas at 100,50. Typing an exclamation mark makes its listener throw. */
public class Listeners extends Applet implements KeyListener, FocusListener {
    @Override
    public void init() {
        Canvas canvas = new Canvas();
        canvas.setBounds(100, 50, 100, 100);
        canvas.setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
        canvas.addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                String times = click.getClickCount() == 2 ? "twice" : "once";
                System.out.println("clicked " + click.getX() + "," + click.getY() + " " + times);
            }
        });
        canvas.addMouseWheelListener(turn -> System.out.println("wheel " + turn.getWheelRotation()));
        canvas.addKeyListener(this);
        canvas.addFocusListener(this);
        setLayout(null);
        add(canvas);
    }

    @Override
    public void keyPressed(KeyEvent key) {
        System.out.println("pressed " + key.getKeyCode());
    }

    @Override
    public void keyReleased(KeyEvent key) {
        System.out.println("released " + key.getKeyCode());
    }

    @Override
    public void keyTyped(KeyEvent key) {
        if (key.getKeyChar() == '!') {
            throw new ArithmeticException("asked for");
        }
        System.out.println("typed " + key.getKeyChar());
    }

    @Override
    public void focusGained(FocusEvent event) {
        System.out.println("focus gained");
    }

    @Override
    public void focusLost(FocusEvent event) {
        System.out.println("focus lost");
    }
}
