package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import rebrew.awt.Layer;
import rebrew.awt.PointerInput;
import rebrew.awt.Screen;
import rebrew.awt.Surface;

/** One open list of entries over the page: a choice's items, a menu or a submenu. OpenMenus drives it. */
final class Dropdown {
    private static final int MENU_GUTTER = 20;
    private static final int SEPARATOR_HEIGHT = 8;

    /** An entry has either a submenu or an action. In a menu, the label "-" makes a separator. */
    record Entry(
            String label, String shortcut, boolean enabled, boolean checked, List<Entry> submenu, Runnable action) {}

    record Look(Font font, Color foreground, Color background, boolean isMenu, int mostRows) {}

    final Look look;
    private final List<Entry> entries;
    private final List<String> labels = new ArrayList<>();
    private final Object monitor;
    private final Layer layer;
    private final Slider slider;
    private final Surface surface;
    private final int shownRows;
    private int highlighted;

    /** Opens below the anchor, or beside it, and on the other side when the viewport has no room there. */
    Dropdown(OpenMenus owner, List<Entry> entries, Look look, Rectangle anchor, boolean beside, int highlighted) {
        this.entries = entries;
        this.look = look;
        this.highlighted = highlighted;
        monitor = owner;
        layer = new Layer(owner);
        slider = new Slider(true, owner, layer, (type, value, adjusting) -> {});

        Rectangle screen = Screen.CONFIGURATION.getBounds();
        int fitting = Math.max(1, (screen.height - 2 * Theme.BEVEL) / textRowHeight());
        shownRows = Math.min(entries.size(), Math.min(look.mostRows(), fitting));
        slider.setExtent(entries.size(), shownRows);
        slider.reveal(highlighted, highlighted + 1);
        Dimension size = measure(beside || look.isMenu() ? 0 : anchor.width);
        int x = beside ? anchor.x + anchor.width : anchor.x;
        int y = beside ? anchor.y - Theme.BEVEL : anchor.y + anchor.height;
        if (x + size.width > screen.width) {
            x = (beside ? anchor.x : screen.width) - size.width;
        }
        if (y + size.height > screen.height) {
            y = (beside ? screen.height : anchor.y) - size.height;
        }
        layer.setBounds(Math.max(0, x), Math.max(0, y), size.width, size.height);
        if (slider.canMove()) {
            slider.box.setBounds(size.width - Theme.BEVEL - Slider.THICKNESS, Theme.BEVEL, Slider.THICKNESS,
                    size.height - 2 * Theme.BEVEL);
        }
        layer.setPainter(this::draw);
        surface = Surface.popUp(layer);
    }

    private Dimension measure(int leastWidth) {
        FontMetrics metrics = Theme.metrics(look.font());
        int widestShortcut = 0;
        for (Entry entry : entries) {
            labels.add(entry.label());
            widestShortcut = Math.max(widestShortcut, metrics.stringWidth(entry.shortcut()));
        }
        int width = Rows.widest(labels, metrics) + 2 * indent() + (slider.canMove() ? Slider.THICKNESS : 0)
                + (widestShortcut > 0 ? widestShortcut + MENU_GUTTER : 0);
        int height = 0;
        for (int row = 0; row < shownRows; row++) {
            height += heightOf(row);
        }
        return new Dimension(Math.max(leastWidth, width + 2 * Theme.BEVEL), height + 2 * Theme.BEVEL);
    }

    private int indent() {
        return look.isMenu() ? MENU_GUTTER : 3;
    }

    private int textRowHeight() {
        return Theme.metrics(look.font()).getHeight() + (look.isMenu() ? 4 : 1);
    }

    private boolean isSeparator(int row) {
        return look.isMenu() && entries.get(row).label().equals("-");
    }

    /** Rows are all alike in a list that scrolls, so that any run of them fills it. */
    private int heightOf(int row) {
        return isSeparator(row) && !slider.canMove() ? SEPARATOR_HEIGHT : textRowHeight();
    }

    private Rectangle boxOf(int row) {
        int y = Theme.BEVEL;
        for (int above = slider.value(); above < row; above++) {
            y += heightOf(above);
        }
        int width = layer.bounds().width - 2 * Theme.BEVEL - slider.box.width;
        return new Rectangle(Theme.BEVEL, y, width, heightOf(row));
    }

    private void draw() {
        Graphics graphics = layer.createGraphics(look.foreground(), look.background(), look.font());
        synchronized (monitor) {
            Rectangle box = new Rectangle(layer.bounds().getSize());
            Theme.fill(graphics, look.background(), box);
            if (look.isMenu()) {
                Theme.raised(graphics, box);
            }
            slider.draw(graphics, Theme.FACE, true);
            for (int row = slider.value(); row < slider.value() + shownRows; row++) {
                drawRow(graphics, row, boxOf(row));
            }
        }
    }

    private void drawRow(Graphics graphics, int row, Rectangle box) {
        if (isSeparator(row)) {
            Theme.fill(graphics, Theme.SHADOW, new Rectangle(box.x + 1, box.y + box.height / 2 - 1, box.width - 2, 1));
            Theme.fill(graphics, Color.WHITE, new Rectangle(box.x + 1, box.y + box.height / 2, box.width - 2, 1));
            return;
        }
        Entry entry = entries.get(row);
        if (row == highlighted) {
            Theme.fill(graphics, Theme.SELECTION, box);
        }
        Color ink = !entry.enabled() ? Theme.SHADOW : row == highlighted ? Color.WHITE : look.foreground();
        int right = box.x + box.width - indent();
        Theme.label(graphics, ink, entry.label(), box.x + indent(), box);
        Theme.label(
                graphics, ink, entry.shortcut(), right - graphics.getFontMetrics().stringWidth(entry.shortcut()), box);
        if (entry.checked()) {
            Theme.tick(graphics, ink, box.x + 6, box.y + (box.height - 7) / 2);
        }
        if (entry.submenu() != null) {
            Theme.arrow(graphics, ink, new Rectangle(right, box.y, indent(), box.height), false, true);
        }
    }

    boolean contains(PointerInput input) {
        return layer.bounds().contains(input.screenX(), input.screenY());
    }

    /** Returns whether the input was used to scroll. */
    boolean scroll(PointerInput input) {
        if (input.id() == MouseEvent.MOUSE_WHEEL) {
            slider.scrollLines(input.amount());
            return true;
        }
        return slider.mouse(input.id(), input.within(layer));
    }

    /** Returns whether the highlight moved. */
    boolean highlightAt(PointerInput input) {
        Point at = input.within(layer);
        for (int row = slider.value(); row < slider.value() + shownRows; row++) {
            if (boxOf(row).contains(at)) {
                return highlight(row);
            }
        }
        return highlight(-1);
    }

    void highlightByKey(int keyCode, char keyChar) {
        int row = Rows.afterKey(keyCode, keyChar, highlighted, labels, shownRows);
        if (row >= 0 && isSeparator(row)) {
            row = Rows.afterKey(keyCode, keyChar, row, labels, shownRows);
        }
        highlight(row);
        slider.reveal(row, row + 1);
    }

    private boolean highlight(int row) {
        if (row == highlighted) {
            return false;
        }
        highlighted = row;
        layer.markStale();
        return true;
    }

    /** The highlighted entry if it can be chosen, or null. */
    Entry choice() {
        boolean usable = highlighted >= 0 && highlighted < entries.size() && !isSeparator(highlighted)
                && entries.get(highlighted).enabled();
        return usable ? entries.get(highlighted) : null;
    }

    Rectangle highlightOnScreen() {
        Rectangle box = boxOf(highlighted);
        Point origin = layer.locationOnScreen();
        box.translate(origin.x, origin.y);
        return box;
    }

    void close() {
        surface.close();
    }
}
