package rebrew.awt.widgets;

import java.awt.Checkbox;
import java.awt.CheckboxGroup;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.InputEvent;
import java.awt.event.ItemEvent;
import java.awt.peer.CheckboxPeer;

/** A check box, or a radio button when it is in a group. */
public final class SoftCheckbox extends Pushable<Checkbox> implements CheckboxPeer {
    private static final int MARK = 13;
    private static final int GAP = 4;

    private volatile boolean checked;
    private volatile boolean grouped;

    public SoftCheckbox(Checkbox target) {
        super(target, target.getLabel());
        checked = target.getState();
        grouped = target.getCheckboxGroup() != null;
    }

    @Override
    public void setState(boolean state) {
        checked = state;
        changed();
    }

    @Override
    public void setCheckboxGroup(CheckboxGroup group) {
        grouped = group != null;
        changed();
    }

    @Override
    public Dimension getMinimumSize() {
        int height = metrics().getHeight();
        return new Dimension(metrics().stringWidth(label()) + height / 2 + MARK, Math.max(height + 8, MARK));
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        Rectangle mark = new Rectangle(1, (box.height - MARK) / 2, MARK, MARK);
        Color inside = isPushed() || !isEnabled() ? Theme.FACE : Color.WHITE;
        Color ink = isEnabled() ? Color.BLACK : Theme.SHADOW;
        if (grouped) {
            disc(graphics, Theme.DARK_SHADOW, mark, 12);
            disc(graphics, inside, mark, 10);
            if (checked) {
                disc(graphics, ink, mark, 4);
            }
        } else {
            Theme.fill(graphics, inside, mark);
            Theme.sunken(graphics, mark);
            if (checked) {
                Theme.tick(graphics, ink, mark.x + 3, mark.y + 3);
            }
        }
        int textX = mark.x + MARK + GAP;
        Theme.label(graphics, textColor(), label(), textX, box);
        if (hasFocus() && !label().isEmpty()) {
            int height = metrics().getHeight();
            Rectangle ring =
                    new Rectangle(textX - 2, (box.height - height) / 2, metrics().stringWidth(label()) + 4, height + 1);
            Theme.focusRing(graphics, foreground(), ring);
        }
    }

    /** Row by row, since Java2D's small ovals are lopsided and would load its whole shape pipeline. */
    private static void disc(Graphics graphics, Color color, Rectangle mark, int diameter) {
        graphics.setColor(color);
        int radius = diameter / 2;
        for (int row = -radius; row < radius; row++) {
            int half = (int) Math.round(Math.sqrt(radius * radius - (row + 0.5) * (row + 0.5)));
            graphics.fillRect(mark.x + MARK / 2 - half, mark.y + MARK / 2 + row, 2 * half, 1);
        }
    }

    @Override
    void fire(InputEvent cause) {
        if (grouped && checked) {
            return;
        }
        boolean state = !checked;
        setState(state);
        later(() -> {
            target.setState(state);
            post(new ItemEvent(target, ItemEvent.ITEM_STATE_CHANGED, target.getLabel(),
                    state ? ItemEvent.SELECTED : ItemEvent.DESELECTED));
        });
    }
}
