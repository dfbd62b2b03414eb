package rebrew.awt;

import java.awt.event.KeyEvent;
import rebrew.page.Page;

/** Posts the page's keys to their window. The focus manager then redirects them to the focus owner. */
final class Keyboard {
    private static long lastEventTime;

    private Keyboard() {}

    /**
     * While the focus moves, AWT holds back only the keys that are later than the one that moved it. A VM that was busy
     * reads several keys in one millisecond, so each gets a time of its own.
     */
    static synchronized long nextEventTime() {
        lastEventTime = Math.max(lastEventTime + 1, System.currentTimeMillis());
        return lastEventTime;
    }

    static void listen() {
        Page.on("key", message -> {
            SoftWindowPeer<?> window = SoftWindowPeer.withId(message.nextNumber());
            boolean pressed = message.nextFlag();
            int keyCode = message.nextNumber();
            char keyChar = (char) message.nextNumber();
            key(window, pressed, keyCode, keyChar, message.nextNumber(), message.nextNumber());
        });
        // Text from an input method or a soft keyboard comes without keys, which the 1.0 event model needs.
        Page.on("text", message -> {
            SoftWindowPeer<?> window = SoftWindowPeer.withId(message.nextNumber());
            for (char typed : message.nextText().toCharArray()) {
                int keyCode = typed < 0x80 ? KeyEvent.getExtendedKeyCodeForChar(typed) : KeyEvent.VK_UNDEFINED;
                key(window, true, keyCode, typed, 0, KeyEvent.KEY_LOCATION_STANDARD);
                key(window, false, keyCode, typed, 0, KeyEvent.KEY_LOCATION_STANDARD);
            }
        });
    }

    private static void key(
            SoftWindowPeer<?> window, boolean pressed, int keyCode, char keyChar, int modifiers, int location) {
        InputGrab menu = Pointer.openMenu();
        if (menu != null) {
            if (pressed) {
                menu.keyPressed(keyCode, keyChar);
            }
            return;
        }
        if (window == null || window.isBlocked()
                || pressed && keyCode == KeyEvent.VK_F10 && modifiers == 0 && window.openMenuBar()) {
            return;
        }
        long when = nextEventTime();
        int id = pressed ? KeyEvent.KEY_PRESSED : KeyEvent.KEY_RELEASED;
        window.post(new KeyEvent(window.target, id, when, modifiers, keyCode, keyChar, location));
        if (pressed && keyChar != KeyEvent.CHAR_UNDEFINED) {
            window.post(
                    new KeyEvent(window.target, KeyEvent.KEY_TYPED, when, modifiers, KeyEvent.VK_UNDEFINED, keyChar));
        }
    }
}
