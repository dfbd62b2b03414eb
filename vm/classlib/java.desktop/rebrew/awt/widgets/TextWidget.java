package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.TextComponent;
import java.awt.datatransfer.StringSelection;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.TextEvent;
import java.awt.im.InputMethodRequests;
import java.awt.peer.TextComponentPeer;
import rebrew.awt.PageClipboard;

/** Editing, selecting and scrolling text, for a field and an area alike. */
abstract class TextWidget<C extends TextComponent> extends Widget<C> implements TextComponentPeer {
    static final int MARGIN = 2;

    final TextLines lines = new TextLines();
    final Viewport viewport = new Viewport(this, layer);
    private volatile boolean editable;
    /** The selection runs between these two. */
    private int caret;
    private int anchor;
    private boolean caretMoved;
    private boolean selecting;
    /** The 1.0 event model has no typed event, and keeps a character out by consuming its key press. */
    private boolean pressAllowsTyping;

    TextWidget(C target) {
        super(target);
        editable = target.isEditable();
        lines.replace(0, 0, accepted(Theme.orEmpty(target.getText())));
        select(target.getSelectionStart(), target.getSelectionEnd());
    }

    /** Sets the viewport's geometry and the style of the lines. */
    abstract void layOut(Rectangle box);

    /** The text as this kind of widget stores it. */
    abstract String accepted(String text);

    abstract void enter(KeyEvent event);

    /** Secret text may not be copied out. */
    boolean isSecret() {
        return false;
    }

    int topMargin() {
        return 1;
    }

    @Override
    final Color usualBackground() {
        return editable && isEnabled() ? Color.WHITE : Theme.FACE;
    }

    @Override
    public final void setEditable(boolean newEditable) {
        editable = newEditable;
        restyle();
    }

    @Override
    public final synchronized String getText() {
        return lines.substring(0, lines.length());
    }

    @Override
    public final synchronized void setText(String text) {
        replaceRange(text, 0, lines.length());
        setCaretPosition(0);
    }

    public final synchronized void replaceRange(String text, int start, int end) {
        String replacement = accepted(Theme.orEmpty(text));
        int from = clamp(start);
        lines.replace(from, Math.max(from, clamp(end)), replacement);
        setCaretPosition(from + replacement.length());
        post(new TextEvent(target, TextEvent.TEXT_VALUE_CHANGED));
    }

    @Override
    public final synchronized int getSelectionStart() {
        return Math.min(caret, anchor);
    }

    @Override
    public final synchronized int getSelectionEnd() {
        return Math.max(caret, anchor);
    }

    @Override
    public final synchronized void select(int start, int end) {
        anchor = clamp(start);
        caret = clamp(end);
        caretMoved = true;
        changed();
    }

    @Override
    public final void setCaretPosition(int position) {
        select(position, position);
    }

    @Override
    public final synchronized int getCaretPosition() {
        return caret;
    }

    @Override
    public final InputMethodRequests getInputMethodRequests() {
        return null;
    }

    private int clamp(int offset) {
        return Math.max(0, Math.min(offset, lines.length()));
    }

    private int visibleLines() {
        return Math.max(1, (viewport.inside.height - topMargin()) / metrics().getHeight());
    }

    /** Where the first visible line starts. */
    private Point origin() {
        return new Point(viewport.inside.x + MARGIN - viewport.horizontal.value(), viewport.inside.y + topMargin());
    }

    @Override
    final void draw(Graphics graphics, Rectangle box) {
        layOut(box);
        int height = metrics().getHeight();
        viewport.horizontal.setExtent(lines.widest() + 2 * MARGIN, viewport.inside.width);
        viewport.horizontal.unitIncrement = height;
        viewport.vertical.setExtent(lines.count(), visibleLines());
        int caretLine = lines.lineOf(caret);
        int caretX = lines.xOf(caret);
        if (caretMoved) {
            caretMoved = false;
            viewport.horizontal.reveal(caretX, caretX + 2 * MARGIN);
            viewport.vertical.reveal(caretLine, caretLine + 1);
        }
        viewport.draw(graphics, box, isEnabled());

        Point at = origin();
        for (int line = viewport.vertical.value(); line < lines.count() && at.y < box.height; line++) {
            drawLine(graphics, line, at, box.width);
            if (line == caretLine && hasFocus() && caret == anchor) {
                Theme.fill(graphics, foreground(), new Rectangle(at.x + caretX, at.y, 1, height));
            }
            at.y += height;
        }
    }

    /** Each character is placed by the same advances as the caret, so the two cannot drift apart. */
    private void drawLine(Graphics graphics, int line, Point at, int right) {
        FontMetrics metrics = metrics();
        Color ink = textColor();
        int selectionStart = hasFocus() ? getSelectionStart() : 0;
        int selectionEnd = hasFocus() ? getSelectionEnd() : 0;
        int x = 0;
        for (int offset = lines.start(line); offset < lines.limit(line) && at.x + x < right; offset++) {
            int next = lines.advance(x, offset);
            boolean selected = offset >= selectionStart && offset < selectionEnd;
            if (selected) {
                Theme.fill(graphics, Theme.SELECTION, new Rectangle(at.x + x, at.y, next - x, metrics.getHeight()));
            }
            if (at.x + next > 0) {
                graphics.setColor(selected ? Color.WHITE : ink);
                graphics.drawString(lines.glyphAt(offset), at.x + x, at.y + metrics.getAscent());
            }
            x = next;
        }
    }

    @Override
    protected final synchronized Point caretLocation() {
        if (!editable) {
            return null;
        }
        layOut(box());
        Point at = layer.locationOnScreen();
        int row = lines.lineOf(caret) - viewport.vertical.value();
        at.translate(origin().x + lines.xOf(caret), origin().y + row * metrics().getHeight());
        return at;
    }

    @Override
    protected final Cursor cursorAt(Point point) {
        return viewport.inside.contains(point) && !target.isCursorSet() ? Cursor.getPredefinedCursor(Cursor.TEXT_CURSOR)
                                                                        : Cursor.getDefaultCursor();
    }

    @Override
    final void mouse(MouseEvent event) {
        layOut(box());
        if (viewport.mouse(event.getID(), event.getPoint())) {
            return;
        }
        if (isPrimaryPress(event)) {
            int offset = offsetAt(event.getPoint());
            selecting = event.getClickCount() == 1;
            if (selecting) {
                moveCaret(offset, event.isShiftDown());
            } else if (event.getClickCount() == 2) {
                select(lines.skip(offset, -1, true), lines.skip(offset, 1, true));
            } else {
                select(lines.start(lines.lineOf(offset)), lines.end(lines.lineOf(offset)));
            }
        } else if (selecting && event.getID() == MouseEvent.MOUSE_DRAGGED) {
            moveCaret(offsetAt(event.getPoint()), true);
        } else if (event.getID() == MouseEvent.MOUSE_RELEASED) {
            selecting = false;
        }
    }

    private int offsetAt(Point point) {
        Point origin = origin();
        int line = viewport.vertical.value() + Math.floorDiv(point.y - origin.y, metrics().getHeight());
        return lines.offsetAt(line, point.x - origin.x);
    }

    private void moveCaret(int offset, boolean extend) {
        select(extend ? anchor : offset, offset);
    }

    @Override
    final void key(KeyEvent event) {
        layOut(box());
        boolean isCommand = event.isControlDown() || event.isMetaDown();
        if (event.getID() == KeyEvent.KEY_PRESSED) {
            pressAllowsTyping = !isCommand;
            navigate(event, isCommand);
            edit(event, isCommand);
        } else if (event.getID() == KeyEvent.KEY_TYPED) {
            char typed = event.getKeyChar();
            if (pressAllowsTyping && (!Character.isISOControl(typed) || typed == '\t')) {
                replaceSelection(String.valueOf(typed));
            }
            pressAllowsTyping = false;
        }
    }

    private void navigate(KeyEvent event, boolean isCommand) {
        boolean collapses = caret != anchor && !event.isShiftDown();
        int line = lines.lineOf(caret);
        int offset = switch (event.getKeyCode()) {
            case KeyEvent.VK_LEFT -> collapses ? getSelectionStart() : neighbour(-1, isCommand);
            case KeyEvent.VK_RIGHT -> collapses ? getSelectionEnd() : neighbour(1, isCommand);
            case KeyEvent.VK_UP -> lines.offsetAt(line - 1, lines.xOf(caret));
            case KeyEvent.VK_DOWN -> lines.offsetAt(line + 1, lines.xOf(caret));
            case KeyEvent.VK_PAGE_UP -> lines.offsetAt(line - visibleLines(), lines.xOf(caret));
            case KeyEvent.VK_PAGE_DOWN -> lines.offsetAt(line + visibleLines(), lines.xOf(caret));
            case KeyEvent.VK_HOME -> isCommand ? 0 : lines.start(line);
            case KeyEvent.VK_END -> isCommand ? lines.length() : lines.end(line);
            default -> -1;
        };
        if (offset >= 0) {
            moveCaret(offset, event.isShiftDown());
        }
    }

    private int neighbour(int direction, boolean byWord) {
        return byWord ? lines.skip(lines.skip(caret, direction, false), direction, true) : lines.step(caret, direction);
    }

    private void edit(KeyEvent event, boolean isCommand) {
        int keyCode = event.getKeyCode();
        if (keyCode == KeyEvent.VK_BACK_SPACE || keyCode == KeyEvent.VK_DELETE) {
            if (caret == anchor && editable) {
                anchor = neighbour(keyCode == KeyEvent.VK_DELETE ? 1 : -1, isCommand);
            }
            replaceSelection("");
        } else if (keyCode == KeyEvent.VK_ENTER) {
            enter(event);
        } else if (isCommand && keyCode == KeyEvent.VK_A) {
            select(0, lines.length());
        } else if (isCommand && keyCode == KeyEvent.VK_V) {
            replaceSelection(Theme.orEmpty(PageClipboard.INSTANCE.text()));
        } else if (isCommand && (keyCode == KeyEvent.VK_C || keyCode == KeyEvent.VK_X) && !isSecret()) {
            copy(lines.substring(getSelectionStart(), getSelectionEnd()));
            if (keyCode == KeyEvent.VK_X) {
                replaceSelection("");
            }
        }
    }

    private static void copy(String text) {
        if (!text.isEmpty()) {
            PageClipboard.INSTANCE.setContents(new StringSelection(text), null);
        }
    }

    final synchronized void replaceSelection(String text) {
        if (editable && (caret != anchor || !text.isEmpty())) {
            replaceRange(text, getSelectionStart(), getSelectionEnd());
        }
    }
}
