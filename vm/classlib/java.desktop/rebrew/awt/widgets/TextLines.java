package rebrew.awt.widgets;

import java.awt.FontMetrics;
import java.util.Arrays;

/** Text, and where its lines start and its characters lie. An edit breaks the lines again only from there on. */
final class TextLines {
    static final int NO_WRAP = Integer.MAX_VALUE;
    private static final int TAB_COLUMNS = 8;

    private final StringBuilder text = new StringBuilder();
    private FontMetrics metrics;
    private int wrapWidth = NO_WRAP;
    private char echo;
    private int[] starts = new int[16];
    private int count = 1;
    private boolean complete;
    /** Never shrinks until all the text is broken again, which spares measuring every line after each edit. */
    private int widest;

    int length() {
        return text.length();
    }

    char charAt(int offset) {
        return text.charAt(offset);
    }

    String substring(int start, int end) {
        return text.substring(start, end);
    }

    void replace(int start, int end, String replacement) {
        text.replace(start, end, replacement);
        // A shortened word may now fit on the line above.
        discardFrom(Math.max(0, search(start) - 1));
    }

    void setStyle(FontMetrics newMetrics, int newWrapWidth, char newEcho) {
        if (newMetrics != metrics || newWrapWidth != wrapWidth || newEcho != echo) {
            metrics = newMetrics;
            wrapWidth = newWrapWidth;
            echo = newEcho;
            discardFrom(0);
        }
    }

    private void discardFrom(int line) {
        count = line + 1;
        complete = false;
        if (line == 0) {
            widest = 0;
        }
    }

    private void breakLines() {
        if (complete) {
            return;
        }
        complete = true;
        int x = 0;
        int afterSpace = 0;
        for (int offset = starts[count - 1]; offset < text.length(); offset++) {
            char character = text.charAt(offset);
            int next = advance(x, offset);
            if (character == '\n') {
                x = addLine(offset + 1);
            } else if (next > wrapWidth && character != ' ' && offset > starts[count - 1]) {
                offset = (afterSpace > starts[count - 1] ? afterSpace : offset) - 1;
                x = addLine(offset + 1);
            } else {
                x = next;
                widest = Math.max(widest, x);
                afterSpace = character == ' ' ? offset + 1 : afterSpace;
            }
        }
    }

    /** Returns the x at which a line starts. */
    private int addLine(int start) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count);
        }
        starts[count++] = start;
        return 0;
    }

    /** What is drawn for a character: nothing for a control character. */
    String glyphAt(int offset) {
        char character = echo != 0 ? echo : text.charAt(offset);
        if (Character.isHighSurrogate(character)) {
            return Character.toString(text.codePointAt(offset));
        }
        return character < ' ' || Character.isLowSurrogate(character) ? "" : String.valueOf(character);
    }

    /** The x after a character that starts at x. */
    int advance(int x, int offset) {
        char character = echo != 0 ? echo : text.charAt(offset);
        if (character == '\t') {
            int tab = Math.max(1, TAB_COLUMNS * metrics.charWidth('0'));
            return (x / tab + 1) * tab;
        }
        boolean isPlain = character >= ' ' && !Character.isSurrogate(character);
        return x + (isPlain ? metrics.charWidth(character) : metrics.stringWidth(glyphAt(offset)));
    }

    int count() {
        breakLines();
        return count;
    }

    int widest() {
        breakLines();
        return widest;
    }

    int start(int line) {
        return starts[line];
    }

    /** The last place for a caret on the line. */
    int end(int line) {
        return line + 1 < count() ? starts[line + 1] - 1 : text.length();
    }

    /** The end of what is drawn on the line. */
    int limit(int line) {
        return Math.min(end(line) + 1, text.length());
    }

    int lineOf(int offset) {
        breakLines();
        return search(offset);
    }

    private int search(int offset) {
        int found = Arrays.binarySearch(starts, 0, count, offset);
        return found >= 0 ? found : -found - 2;
    }

    int xOf(int offset) {
        int x = 0;
        for (int i = starts[lineOf(offset)]; i < offset; i++) {
            x = advance(x, i);
        }
        return x;
    }

    /** The offset nearest to x, on the line nearest to the given one. */
    int offsetAt(int wantedLine, int wantedX) {
        int line = Math.max(0, Math.min(wantedLine, count() - 1));
        int offset = starts[line];
        for (int x = 0; offset < end(line); offset++) {
            int next = advance(x, offset);
            if (wantedX < (x + next) / 2) {
                break;
            }
            x = next;
        }
        return offset;
    }

    /** One code point further, in the direction -1 or 1. */
    int step(int offset, int direction) {
        boolean atEdge = direction < 0 ? offset == 0 : offset == text.length();
        return atEdge ? offset : text.offsetByCodePoints(offset, direction);
    }

    /** Moves in the direction -1 or 1 for as long as the characters are, or are not, parts of words. */
    int skip(int from, int direction, boolean wordParts) {
        int offset = from;
        while (step(offset, direction) != offset
                && Character.isLetterOrDigit(text.charAt(direction < 0 ? offset - 1 : offset)) == wordParts) {
            offset += direction;
        }
        return offset;
    }
}
