package rebrew.awt.widgets;

import java.awt.FontMetrics;
import java.awt.event.KeyEvent;
import java.util.List;

/** Moving through rows of text by keyboard, the same in a list, a choice and a menu. */
final class Rows {
    private Rows() {}

    /** The row that a key leads to, which is the current one for any other key, and -1 when there are no rows. */
    static int afterKey(int keyCode, char keyChar, int current, List<String> labels, int page) {
        int wanted = switch (keyCode) {
            case KeyEvent.VK_UP -> current - 1;
            case KeyEvent.VK_DOWN -> current + 1;
            case KeyEvent.VK_PAGE_UP -> current - page;
            case KeyEvent.VK_PAGE_DOWN -> current + page;
            case KeyEvent.VK_HOME -> 0;
            case KeyEvent.VK_END -> labels.size() - 1;
            default -> nextStartingWith(keyChar, current, labels);
        };
        return wanted == current ? current : Math.min(Math.max(wanted, 0), labels.size() - 1);
    }

    private static int nextStartingWith(char initial, int current, List<String> labels) {
        for (int distance = 1; distance <= labels.size(); distance++) {
            int row = (current + distance) % labels.size();
            if (labels.get(row).regionMatches(true, 0, String.valueOf(initial), 0, 1)) {
                return row;
            }
        }
        return current;
    }

    static int widest(List<String> labels, FontMetrics metrics) {
        int widest = 0;
        for (String label : labels) {
            widest = Math.max(widest, metrics.stringWidth(label));
        }
        return widest;
    }
}
