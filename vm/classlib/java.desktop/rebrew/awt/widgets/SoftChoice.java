package rebrew.awt.widgets;

import java.awt.Choice;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.ItemEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.peer.ChoicePeer;
import java.util.ArrayList;
import java.util.List;

public final class SoftChoice extends Widget<Choice> implements ChoicePeer {
    private static final int MOST_ROWS = 12;

    private final List<String> items = new ArrayList<>();
    private int selected;

    public SoftChoice(Choice target) {
        super(target);
        for (int i = 0; i < target.getItemCount(); i++) {
            items.add(target.getItem(i));
        }
        selected = target.getSelectedIndex();
    }

    @Override
    public synchronized void add(String item, int index) {
        items.add(index, item);
        changed();
    }

    @Override
    public synchronized void remove(int index) {
        items.remove(index);
        changed();
    }

    @Override
    public synchronized void removeAll() {
        items.clear();
        select(-1);
    }

    @Override
    public synchronized void select(int index) {
        selected = index;
        changed();
    }

    @Override
    Color usualBackground() {
        return Color.WHITE;
    }

    @Override
    public synchronized Dimension getMinimumSize() {
        return new Dimension(Rows.widest(items, metrics()) + 28, metrics().getHeight() + 6);
    }

    /** As on Windows, a choice keeps its natural height when its layout gives it more. */
    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        super.setBounds(x, y, width, Math.min(height, metrics().getHeight() + 8), operation);
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        Rectangle field = Theme.inset(box, Theme.BEVEL);
        field.width -= Slider.THICKNESS;
        if (hasFocus()) {
            Theme.fill(graphics, Theme.SELECTION, Theme.inset(field, 1));
        }
        if (selected >= 0 && selected < items.size()) {
            Theme.label(graphics, hasFocus() ? Color.WHITE : textColor(), items.get(selected), field.x + 3, field);
        }
        Rectangle button = new Rectangle(field.x + field.width, field.y, Slider.THICKNESS, field.height);
        Theme.button(graphics, Theme.FACE, button, false);
        Theme.arrow(graphics, isEnabled() ? Color.BLACK : Theme.SHADOW, button, true, true);
        Theme.sunken(graphics, box);
    }

    @Override
    void mouse(MouseEvent event) {
        if (isPrimaryPress(event)) {
            open();
        }
    }

    @Override
    void key(KeyEvent event) {
        if (event.getID() != KeyEvent.KEY_PRESSED) {
            return;
        }
        if (event.getKeyCode() == KeyEvent.VK_SPACE || (event.getKeyCode() == KeyEvent.VK_DOWN && event.isAltDown())) {
            open();
        } else {
            choose(Rows.afterKey(event.getKeyCode(), event.getKeyChar(), selected, items, MOST_ROWS));
        }
    }

    private void open() {
        List<Dropdown.Entry> entries = new ArrayList<>();
        for (String item : items) {
            int index = entries.size();
            entries.add(new Dropdown.Entry(item, "", true, false, null, () -> later(() -> choose(index))));
        }
        Rectangle anchor = new Rectangle(layer.locationOnScreen(), box().getSize());
        Dropdown.Look look = new Dropdown.Look(font(), foreground(), background(), false, MOST_ROWS);
        OpenMenus.open(entries, look, anchor, selected, null);
    }

    private synchronized void choose(int index) {
        if (index == selected || index < 0 || index >= items.size()) {
            return;
        }
        select(index);
        String item = items.get(index);
        later(() -> {
            if (index < target.getItemCount()) {
                target.select(index);
                post(new ItemEvent(target, ItemEvent.ITEM_STATE_CHANGED, item, ItemEvent.SELECTED));
            }
        });
    }
}
