package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.event.ActionEvent;
import java.awt.event.InputEvent;
import java.awt.event.ItemEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.peer.ListPeer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public final class SoftList extends Widget<java.awt.List> implements ListPeer {
    private static final int MARGIN = 2;
    private static final int UNMEASURED = -1;

    private final List<String> items = new ArrayList<>();
    /** Rows, in order. */
    private final List<Integer> selected = new ArrayList<>();
    private final Viewport viewport = new Viewport(this, layer);
    private boolean multiple;
    private int cursor;
    private int widest = UNMEASURED;
    /** Kept until the next drawing, as the list may not have its size yet. */
    private int rowToReveal = -1;

    public SoftList(java.awt.List target) {
        super(target);
        multiple = target.isMultipleMode();
        for (String item : target.getItems()) {
            add(item, -1);
        }
        for (int index : target.getSelectedIndexes()) {
            select(index);
        }
        if (target.getVisibleIndex() >= 0) {
            makeVisible(target.getVisibleIndex());
        }
    }

    @Override
    public synchronized int[] getSelectedIndexes() {
        int[] indexes = new int[selected.size()];
        int found = 0;
        for (int row : selected) {
            indexes[found++] = row;
        }
        return indexes;
    }

    @Override
    public synchronized void add(String item, int index) {
        int row = exists(index) ? index : items.size();
        items.add(row, Theme.orEmpty(item));
        shiftSelection(row, 1);
        if (widest != UNMEASURED) {
            widest = Math.max(widest, metrics().stringWidth(items.get(row)));
        }
        changed();
    }

    @Override
    public synchronized void delItems(int first, int last) {
        items.subList(first, last + 1).clear();
        selected.subList(selectedBefore(first), selectedBefore(last + 1)).clear();
        shiftSelection(first, first - last - 1);
        cursor = Math.max(0, Math.min(cursor, items.size() - 1));
        restyle();
    }

    @Override
    public synchronized void removeAll() {
        delItems(0, items.size() - 1);
    }

    @Override
    public synchronized void select(int index) {
        if (!multiple) {
            selected.clear();
        }
        if (exists(index)) {
            deselect(index);
            selected.add(selectedBefore(index), index);
            cursor = index;
        }
        makeVisible(index);
    }

    @Override
    public synchronized void deselect(int index) {
        if (isSelected(index)) {
            selected.remove(selectedBefore(index));
            changed();
        }
    }

    @Override
    public synchronized void makeVisible(int index) {
        rowToReveal = index;
        changed();
    }

    @Override
    public synchronized void setMultipleMode(boolean newMultiple) {
        multiple = newMultiple;
        if (!multiple) {
            select(exists(cursor) && isSelected(cursor) ? cursor : -1);
        }
    }

    private void shiftSelection(int firstRow, int distance) {
        for (int place = selectedBefore(firstRow); place < selected.size(); place++) {
            selected.set(place, selected.get(place) + distance);
        }
    }

    private int selectedBefore(int row) {
        int found = Collections.binarySearch(selected, row);
        return found >= 0 ? found : -found - 1;
    }

    private boolean isSelected(int row) {
        return Collections.binarySearch(selected, row) >= 0;
    }

    private boolean exists(int row) {
        return row >= 0 && row < items.size();
    }

    @Override
    protected void restyle() {
        widest = UNMEASURED;
        super.restyle();
    }

    @Override
    Color usualBackground() {
        return Color.WHITE;
    }

    @Override
    public Dimension getPreferredSize(int rows) {
        return getMinimumSize(rows);
    }

    @Override
    public Dimension getMinimumSize(int rows) {
        return new Dimension(15 * metrics().charWidth('0') + 20, rows * metrics().getHeight() + 2 * Theme.BEVEL);
    }

    @Override
    public Dimension getMinimumSize() {
        return getMinimumSize(4);
    }

    private int visibleRows() {
        return Math.max(1, viewport.inside.height / metrics().getHeight());
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        int rowHeight = metrics().getHeight();
        if (widest == UNMEASURED) {
            widest = Rows.widest(items, metrics());
        }
        viewport.layOutToFit(box, widest + 2 * MARGIN, items.size() * rowHeight);
        viewport.horizontal.setExtent(widest + 2 * MARGIN, viewport.inside.width);
        viewport.horizontal.unitIncrement = rowHeight;
        viewport.vertical.setExtent(items.size(), visibleRows());
        if (exists(rowToReveal)) {
            viewport.vertical.reveal(rowToReveal, rowToReveal + 1);
        }
        rowToReveal = -1;
        viewport.draw(graphics, box, isEnabled());

        Rectangle line = new Rectangle(viewport.inside.x, viewport.inside.y, viewport.inside.width, rowHeight);
        for (int row = viewport.vertical.value(); exists(row) && line.y < box.height; row++, line.y += rowHeight) {
            Color ink = isSelected(row) ? Color.WHITE : textColor();
            if (isSelected(row)) {
                Theme.fill(graphics, Theme.SELECTION, line);
            }
            Theme.label(graphics, ink, items.get(row), line.x + MARGIN - viewport.horizontal.value(), line);
            if (row == cursor && hasFocus()) {
                Theme.focusRing(graphics, ink, line);
            }
        }
    }

    @Override
    public boolean handlesWheelScrolling() {
        return true;
    }

    @Override
    void wheel(int lines) {
        viewport.vertical.scrollLines(lines);
    }

    @Override
    void mouse(MouseEvent event) {
        if (viewport.mouse(event.getID(), event.getPoint()) || !isPrimaryPress(event)) {
            return;
        }
        int row = viewport.vertical.value() + (event.getY() - viewport.inside.y) / metrics().getHeight();
        if (!exists(row)) {
            return;
        }
        if (event.getClickCount() % 2 == 0 && row == cursor) {
            activate(event);
        } else {
            choose(row);
        }
    }

    @Override
    void key(KeyEvent event) {
        if (event.getID() != KeyEvent.KEY_PRESSED || items.isEmpty()) {
            return;
        }
        if (event.getKeyCode() == KeyEvent.VK_ENTER) {
            activate(event);
        } else if (event.getKeyCode() == KeyEvent.VK_SPACE) {
            choose(cursor);
        } else {
            int row = Rows.afterKey(event.getKeyCode(), event.getKeyChar(), cursor, items, visibleRows());
            if (multiple) {
                cursor = row;
                makeVisible(row);
            } else if (row != cursor) {
                choose(row);
            }
        }
    }

    private void choose(int row) {
        boolean selects = !multiple || !isSelected(row);
        cursor = row;
        if (selects) {
            select(row);
        } else {
            deselect(row);
        }
        post(new ItemEvent(
                target, ItemEvent.ITEM_STATE_CHANGED, row, selects ? ItemEvent.SELECTED : ItemEvent.DESELECTED));
    }

    @SuppressWarnings("deprecation")
    private void activate(InputEvent cause) {
        post(new ActionEvent(
                target, ActionEvent.ACTION_PERFORMED, items.get(cursor), cause.getWhen(), cause.getModifiers()));
    }
}
