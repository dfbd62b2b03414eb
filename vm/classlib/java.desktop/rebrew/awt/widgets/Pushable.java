package rebrew.awt.widgets;

import java.awt.Component;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;

/** A labelled widget that fires when the mouse or the space bar is released on it. */
abstract class Pushable<C extends Component> extends Widget<C> {
    private String label;
    private boolean held;
    private boolean pushed;

    Pushable(C target, String label) {
        super(target);
        this.label = Theme.orEmpty(label);
    }

    abstract void fire(InputEvent cause);

    final String label() {
        return label;
    }

    final boolean isPushed() {
        return pushed;
    }

    public final synchronized void setLabel(String newLabel) {
        label = Theme.orEmpty(newLabel);
        changed();
    }

    @Override
    final void mouse(MouseEvent event) {
        if (isPrimaryPress(event)) {
            held = true;
            push(true);
        } else if (held && event.getID() == MouseEvent.MOUSE_DRAGGED) {
            push(box().contains(event.getPoint()));
        } else if (held && event.getID() == MouseEvent.MOUSE_RELEASED) {
            held = false;
            release(event);
        }
    }

    @Override
    final void key(KeyEvent event) {
        if (event.getKeyCode() == KeyEvent.VK_SPACE) {
            if (event.getID() == KeyEvent.KEY_PRESSED) {
                push(true);
            } else {
                release(event);
            }
        }
    }

    private void release(InputEvent cause) {
        if (pushed) {
            push(false);
            fire(cause);
        }
    }

    private void push(boolean down) {
        pushed = down;
        changed();
    }
}
