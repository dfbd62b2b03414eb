package rebrew.awt.widgets;

import java.awt.AWTEvent;
import java.awt.CheckboxMenuItem;
import java.awt.Color;
import java.awt.Component;
import java.awt.Event;
import java.awt.Font;
import java.awt.Menu;
import java.awt.MenuBar;
import java.awt.MenuComponent;
import java.awt.MenuItem;
import java.awt.MenuShortcut;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.ActionEvent;
import java.awt.event.ItemEvent;
import java.awt.peer.CheckboxMenuItemPeer;
import java.awt.peer.MenuBarPeer;
import java.awt.peer.PopupMenuPeer;
import java.util.ArrayList;
import java.util.List;
import rebrew.awt.Layer;
import sun.awt.AWTAccessor;
import sun.awt.SunToolkit;

/**
 * The peer of every kind of menu component. A menu is read from AWT's own objects when it opens, so all that a change
 * needs is to redraw the menu bar.
 */
public final class SoftMenu implements MenuBarPeer, PopupMenuPeer, CheckboxMenuItemPeer {
    static final Dropdown.Look LOOK =
            new Dropdown.Look(Theme.MENU_FONT, Color.BLACK, Theme.FACE, true, Integer.MAX_VALUE);

    private final MenuComponent target;
    /** The layer that shows this menu bar. */
    volatile Layer stripLayer;

    public SoftMenu(MenuComponent target) {
        this.target = target;
    }

    /** Reads through accessors, which call no method that an applet could have overridden. */
    static List<Dropdown.Entry> entriesOf(Menu menu) {
        AWTAccessor.MenuItemAccessor items = AWTAccessor.getMenuItemAccessor();
        List<Dropdown.Entry> entries = new ArrayList<>();
        for (MenuItem item : new ArrayList<>(AWTAccessor.getMenuAccessor().getItems(menu))) {
            boolean checked =
                    item instanceof CheckboxMenuItem box && AWTAccessor.getCheckboxMenuItemAccessor().getState(box);
            List<Dropdown.Entry> submenu = item instanceof Menu inner ? entriesOf(inner) : null;
            Runnable action = () -> SunToolkit.executeOnEventHandlerThread(item, () -> fire(item));
            entries.add(new Dropdown.Entry(labelOf(item), describe(items.getShortcut(item)), items.isEnabled(item),
                    checked, submenu, submenu == null ? action : null));
        }
        return entries;
    }

    static String labelOf(MenuItem item) {
        return Theme.orEmpty(AWTAccessor.getMenuItemAccessor().getLabel(item));
    }

    private static String describe(MenuShortcut shortcut) {
        return shortcut != null && shortcut.getClass() == MenuShortcut.class ? shortcut.toString() : "";
    }

    private static void fire(MenuItem item) {
        AWTEvent event;
        if (item instanceof CheckboxMenuItem box) {
            box.setState(!box.getState());
            event = new ItemEvent(box, ItemEvent.ITEM_STATE_CHANGED, box.getLabel(),
                    box.getState() ? ItemEvent.SELECTED : ItemEvent.DESELECTED);
        } else {
            event = new ActionEvent(
                    item, ActionEvent.ACTION_PERFORMED, item.getActionCommand(), System.currentTimeMillis(), 0);
        }
        SunToolkit.postEvent(SunToolkit.targetToAppContext(item), event);
    }

    @Override
    @SuppressWarnings("deprecation")
    public void show(Event event) {
        Point origin = ((Component) event.target).getLocationOnScreen();
        Rectangle anchor = new Rectangle(origin.x + event.x, origin.y + event.y, 0, 0);
        OpenMenus.open(entriesOf((Menu) target), LOOK, anchor, -1, null);
    }

    private void changed() {
        AWTAccessor.MenuComponentAccessor components = AWTAccessor.getMenuComponentAccessor();
        MenuComponent bar = components.getParent(target) instanceof MenuBar parent ? parent : target;
        if (components.getPeer(bar) instanceof SoftMenu peer && peer.stripLayer != null) {
            peer.stripLayer.markStale();
        }
    }

    @Override
    public void addMenu(Menu menu) {
        changed();
    }

    @Override
    public void delMenu(int index) {
        changed();
    }

    @Override
    public void addHelpMenu(Menu menu) {
        changed();
    }

    @Override
    public void setLabel(String label) {
        changed();
    }

    @Override
    public void setEnabled(boolean enabled) {
        changed();
    }

    @Override
    public void addItem(MenuItem item) {}

    @Override
    public void delItem(int index) {}

    @Override
    public void setState(boolean state) {}

    @Override
    public void setFont(Font font) {}

    @Override
    public void dispose() {}
}
