package rebrew.awt.widgets;

import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import rebrew.awt.InputGrab;
import rebrew.awt.Pointer;
import rebrew.awt.PointerInput;

/** A dropdown and the submenus opened from it, which have the mouse and the keyboard until they close. */
final class OpenMenus implements InputGrab {
    private final Deque<Dropdown> innermostFirst = new ArrayDeque<>();
    /** The menu bar that this hangs from, or null. */
    private final MenuStrip strip;

    private OpenMenus(MenuStrip strip) {
        this.strip = strip;
    }

    /** The anchor is in screen coordinates. */
    static void open(
            List<Dropdown.Entry> entries, Dropdown.Look look, Rectangle anchor, int highlighted, MenuStrip strip) {
        OpenMenus menus = new OpenMenus(strip);
        synchronized (menus) {
            menus.innermostFirst.push(new Dropdown(menus, entries, look, anchor, false, highlighted));
        }
        Pointer.grab(menus);
    }

    @Override
    public synchronized void pointer(PointerInput input) {
        if (innermostFirst.isEmpty() || innermostFirst.peek().scroll(input) || input.id() == MouseEvent.MOUSE_EXITED) {
            return;
        }
        for (Dropdown dropdown : innermostFirst) {
            if (dropdown.contains(input)) {
                pointAt(dropdown, input);
                return;
            }
        }
        if (input.id() == MouseEvent.MOUSE_PRESSED) {
            cancel();
        } else if (strip != null) {
            strip.openAt(input);
        }
    }

    private void pointAt(Dropdown dropdown, PointerInput input) {
        if (dropdown.highlightAt(input)) {
            while (innermostFirst.peek() != dropdown) {
                innermostFirst.pop().close();
            }
            openSubmenu(-1);
        }
        if (input.id() == MouseEvent.MOUSE_RELEASED) {
            run(dropdown.choice());
        }
    }

    private boolean openSubmenu(int highlighted) {
        Dropdown dropdown = innermostFirst.peek();
        Dropdown.Entry entry = dropdown.choice();
        if (entry == null || entry.submenu() == null) {
            return false;
        }
        Rectangle anchor = dropdown.highlightOnScreen();
        innermostFirst.push(new Dropdown(this, entry.submenu(), dropdown.look, anchor, true, highlighted));
        return true;
    }

    private void run(Dropdown.Entry entry) {
        if (entry != null && entry.action() != null) {
            cancel();
            entry.action().run();
        }
    }

    @Override
    public synchronized void keyPressed(int keyCode, char keyChar) {
        if (innermostFirst.isEmpty()) {
            return;
        }
        switch (keyCode) {
        case KeyEvent.VK_ESCAPE, KeyEvent.VK_TAB -> cancel();
        case KeyEvent.VK_ENTER, KeyEvent.VK_SPACE -> {
            if (!openSubmenu(0)) {
                run(innermostFirst.peek().choice());
            }
        }
        case KeyEvent.VK_RIGHT -> {
            if (!openSubmenu(0) && strip != null) {
                strip.openNeighbour(1);
            }
        }
        case KeyEvent.VK_LEFT -> {
            if (innermostFirst.size() > 1) {
                innermostFirst.pop().close();
            } else if (strip != null) {
                strip.openNeighbour(-1);
            }
        }
        default -> innermostFirst.peek().highlightByKey(keyCode, keyChar);
        }
    }

    @Override
    public synchronized void cancel() {
        while (!innermostFirst.isEmpty()) {
            innermostFirst.pop().close();
        }
        Pointer.release(this);
        if (strip != null) {
            strip.closed();
        }
    }
}
