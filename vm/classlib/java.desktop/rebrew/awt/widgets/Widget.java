package rebrew.awt.widgets;

import java.awt.AWTEvent;
import java.awt.Color;
import java.awt.Component;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.FocusEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import rebrew.awt.SoftContainerPeer;

/** A peer that draws itself, and acts on the input that its target's listeners leave unconsumed. */
abstract class Widget<C extends Component> extends SoftContainerPeer<C> {
    private volatile boolean focused;

    Widget(C target) {
        super(target);
    }

    @Override
    protected void initialize() {
        super.initialize();
        layer.setPainter(() -> print(layer.createGraphics(foreground(), background(), font()), false));
    }

    /** Called with this widget's monitor held, and the box already filled with the background. */
    abstract void draw(Graphics graphics, Rectangle box);

    /** Like the other input methods, called on the event thread with this widget's monitor held. */
    void mouse(MouseEvent event) {}

    void key(KeyEvent event) {}

    void wheel(int lines) {}

    /** The colour that this kind of widget has unless it is given one itself, or null if it inherits. */
    Color usualBackground() {
        return null;
    }

    final void changed() {
        layer.markStale();
    }

    final boolean hasFocus() {
        return focused;
    }

    final Rectangle box() {
        return new Rectangle(layer.bounds().getSize());
    }

    final FontMetrics metrics() {
        return Theme.metrics(font());
    }

    final Color textColor() {
        return isEnabled() ? foreground() : Theme.SHADOW;
    }

    static boolean isPrimaryPress(MouseEvent event) {
        return event.getID() == MouseEvent.MOUSE_PRESSED && event.getButton() == MouseEvent.BUTTON1;
    }

    @Override
    protected Color background() {
        Color usual = usualBackground();
        return usual == null || COMPONENTS.getBackground(target) != null ? super.background() : usual;
    }

    /** A widget on its usual background must not inherit a text colour that was chosen for another. */
    @Override
    protected final Color foreground() {
        boolean inherits = usualBackground() == null || COMPONENTS.getForeground(target) != null;
        return inherits ? super.foreground() : Color.BLACK;
    }

    @Override
    protected void restyle() {
        super.restyle();
        changed();
    }

    @Override
    protected final boolean clearsBeforePaint() {
        return false;
    }

    @Override
    public final void print(Graphics graphics) {
        print(graphics.create(), true);
    }

    private void print(Graphics graphics, boolean withTarget) {
        Rectangle box = box();
        graphics.setFont(font());
        synchronized (this) {
            Theme.fill(graphics, background(), box);
            draw(graphics, box);
        }
        if (withTarget) {
            super.print(graphics);
        }
        graphics.dispose();
    }

    @Override
    public boolean isFocusable() {
        return true;
    }

    @Override
    public final void handleEvent(AWTEvent event) {
        if (event instanceof FocusEvent && event.getSource() == target) {
            focused = event.getID() == FocusEvent.FOCUS_GAINED;
            changed();
        } else if (event instanceof InputEvent input && !input.isConsumed() && isEnabled()) {
            handleInput(input);
        }
        super.handleEvent(event);
    }

    private synchronized void handleInput(InputEvent input) {
        if (input instanceof MouseWheelEvent turn) {
            wheel(turn.getUnitsToScroll());
        } else if (input instanceof MouseEvent click) {
            mouse(click);
        } else if (input instanceof KeyEvent stroke) {
            key(stroke);
        }
    }
}
