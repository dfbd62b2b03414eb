package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.List;
import rebrew.awt.Layer;
import rebrew.awt.PointerInput;
import rebrew.awt.PointerTarget;
import sun.awt.AWTAccessor;

/** A frame's menu bar, drawn in the top inset. */
public final class MenuStrip implements PointerTarget {
    public static final int HEIGHT = 20;
    private static final int PADDING = 7;

    private record Title(Menu menu, String label, boolean enabled, Rectangle box) {}

    private final MenuBar bar;
    private final Layer layer = new Layer(this);
    private volatile int openIndex = -1;

    public MenuStrip(MenuBar bar, Layer window) {
        this.bar = bar;
        SoftMenu peer = AWTAccessor.getMenuComponentAccessor().getPeer(bar);
        peer.stripLayer = layer;
        layer.attach(window, true);
        layer.setPainter(this::draw);
        layer.setVisible(true);
    }

    public void place(int x, int y, int width) {
        layer.setBounds(x, y, width, HEIGHT);
    }

    public void remove() {
        layer.detach();
    }

    /** The menus from left to right, with the help menu last. */
    private List<Title> titles() {
        List<Menu> menus = new ArrayList<>(AWTAccessor.getMenuBarAccessor().getMenus(bar));
        Menu help = AWTAccessor.getMenuBarAccessor().getHelpMenu(bar);
        menus.sort((first, second) -> Boolean.compare(first == help, second == help));
        List<Title> titles = new ArrayList<>();
        int x = 0;
        for (Menu menu : menus) {
            String label = SoftMenu.labelOf(menu);
            int width = Theme.metrics(Theme.MENU_FONT).stringWidth(label) + 2 * PADDING;
            boolean enabled = AWTAccessor.getMenuItemAccessor().isEnabled(menu);
            titles.add(new Title(menu, label, enabled, new Rectangle(x, 0, width, HEIGHT)));
            x += width;
        }
        return titles;
    }

    private void draw() {
        Graphics graphics = layer.createGraphics(Color.BLACK, Theme.FACE, Theme.MENU_FONT);
        Theme.fill(graphics, Theme.FACE, new Rectangle(layer.bounds().getSize()));
        List<Title> titles = titles();
        for (int i = 0; i < titles.size(); i++) {
            Title title = titles.get(i);
            if (i == openIndex) {
                Theme.fill(graphics, Theme.SELECTION, title.box());
            }
            Color ink = !title.enabled() ? Theme.SHADOW : i == openIndex ? Color.WHITE : Color.BLACK;
            Theme.label(graphics, ink, title.label(), title.box().x + PADDING, title.box());
        }
    }

    @Override
    public void pointer(PointerInput input) {
        if (input.id() == MouseEvent.MOUSE_PRESSED) {
            openAt(input);
        }
    }

    void openAt(PointerInput input) {
        List<Title> titles = titles();
        for (int i = 0; i < titles.size(); i++) {
            if (i != openIndex && titles.get(i).box().contains(input.within(layer))) {
                open(titles, i, -1);
            }
        }
    }

    /** While no menu is open, the first is the next. */
    public void openNeighbour(int direction) {
        List<Title> titles = titles();
        if (!titles.isEmpty()) {
            open(titles, Math.floorMod(openIndex + direction, titles.size()), 0);
        }
    }

    private void open(List<Title> titles, int index, int highlighted) {
        Title title = titles.get(index);
        if (title.enabled()) {
            Point origin = layer.locationOnScreen();
            title.box().translate(origin.x, origin.y);
            OpenMenus.open(SoftMenu.entriesOf(title.menu()), SoftMenu.LOOK, title.box(), highlighted, this);
            openIndex = index;
            layer.markStale();
        }
    }

    void closed() {
        openIndex = -1;
        layer.markStale();
    }
}
