package rebrew.awt.widgets;

import java.awt.Button;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.peer.ButtonPeer;

public final class SoftButton extends Pushable<Button> implements ButtonPeer {
    public SoftButton(Button target) {
        super(target, target.getLabel());
    }

    @Override
    Color usualBackground() {
        return Theme.FACE;
    }

    @Override
    public Dimension getMinimumSize() {
        return new Dimension(metrics().stringWidth(label()) + 14, metrics().getHeight() + 8);
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        Theme.button(graphics, background(), box, isPushed());
        if (hasFocus()) {
            Theme.focusRing(graphics, foreground(), Theme.inset(box, 3));
        }
        if (isPushed()) {
            box.translate(1, 1);
        }
        Theme.label(graphics, textColor(), label(), box.x + (box.width - metrics().stringWidth(label())) / 2, box);
    }

    @Override
    @SuppressWarnings("deprecation")
    void fire(InputEvent cause) {
        later(()
                        -> post(new ActionEvent(target, ActionEvent.ACTION_PERFORMED, target.getActionCommand(),
                                cause.getWhen(), cause.getModifiers())));
    }
}
