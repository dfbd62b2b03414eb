package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.AdjustmentEvent;
import java.awt.event.MouseEvent;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import rebrew.awt.Layer;
import rebrew.page.Page;

/** A scroll bar within some widget, guarded by that widget's monitor. */
final class Slider {
    static final int THICKNESS = 17;
    private static final int SHORTEST_THUMB = 8;
    private static final int FIRST_REPEAT_MILLIS = 350;
    private static final int REPEAT_MILLIS = 50;
    private static final int NOTHING = 0;

    /** Hears of the visitor's changes. The type is one of AdjustmentEvent's. */
    interface Listener {
        void adjusted(int type, int value, boolean adjusting);
    }

    final Rectangle box = new Rectangle();
    int unitIncrement = 1;
    int blockIncrement = 10;

    private final boolean vertical;
    private final Object monitor;
    private final Layer layer;
    private final Listener listener;
    private int value;
    private int visible;
    private int minimum;
    private int maximum;
    /** The adjustment type of the part that the mouse holds. */
    private int held = NOTHING;
    private int pointer;
    private int gripOffset;
    private Thread repeater;

    Slider(boolean vertical, Object monitor, Layer layer, Listener listener) {
        this.vertical = vertical;
        this.monitor = monitor;
        this.layer = layer;
        this.listener = listener;
    }

    int value() {
        return value;
    }

    void setValue(int newValue) {
        value = clamp(newValue);
    }

    void setRange(int newMinimum, int newMaximum, int newVisible) {
        minimum = newMinimum;
        maximum = newMaximum;
        visible = newVisible;
        setValue(value);
    }

    /** For scrolling through content, a page at a time. */
    void setExtent(int total, int shown) {
        setRange(0, total, shown);
        blockIncrement = Math.max(1, shown);
    }

    /** Scrolls as little as brings the positions from first up to end into view. */
    void reveal(int first, int end) {
        setValue(Math.min(first, Math.max(value, end - visible)));
    }

    boolean canMove() {
        return span() > 0;
    }

    private long span() {
        return (long) maximum - visible - minimum;
    }

    private int clamp(long wanted) {
        return (int) Math.max(minimum, Math.min(wanted, (long) maximum - visible));
    }

    private int length() {
        return vertical ? box.height : box.width;
    }

    private int arrowLength() {
        return Math.min(THICKNESS, length() / 2);
    }

    private int trackLength() {
        return length() - 2 * arrowLength();
    }

    private int thumbLength() {
        long proportional = (long) trackLength() * visible / Math.max(1, (long) maximum - minimum);
        return (int) Math.min(trackLength(), Math.max(SHORTEST_THUMB, proportional));
    }

    private int thumbStart() {
        long travel = trackLength() - thumbLength();
        return arrowLength() + (int) (travel * ((long) value - minimum) / Math.max(1, span()));
    }

    private Rectangle section(int start, int length) {
        return vertical ? new Rectangle(box.x, box.y + start, box.width, length)
                        : new Rectangle(box.x + start, box.y, length, box.height);
    }

    void draw(Graphics graphics, Color face, boolean enabled) {
        if (box.isEmpty()) {
            return;
        }
        boolean usable = enabled && canMove();
        Theme.fill(graphics, Theme.TRACK, box);
        drawArrow(graphics, face, section(0, arrowLength()), AdjustmentEvent.UNIT_DECREMENT, usable);
        drawArrow(graphics, face, section(length() - arrowLength(), arrowLength()), AdjustmentEvent.UNIT_INCREMENT,
                usable);
        if (usable && trackLength() >= SHORTEST_THUMB) {
            Theme.button(graphics, face, section(thumbStart(), thumbLength()), false);
        }
    }

    private void drawArrow(Graphics graphics, Color face, Rectangle button, int type, boolean usable) {
        Theme.button(graphics, face, button, held == type);
        Theme.arrow(graphics, usable ? Color.BLACK : Theme.SHADOW, button, vertical,
                type == AdjustmentEvent.UNIT_INCREMENT);
    }

    /** Takes a MouseEvent id and a point in the widget. Returns whether the action was meant for this bar. */
    boolean mouse(int id, Point at) {
        if (held == NOTHING && (id != MouseEvent.MOUSE_PRESSED || !box.contains(at))) {
            return false;
        }
        pointer = vertical ? at.y - box.y : at.x - box.x;
        if (id == MouseEvent.MOUSE_PRESSED) {
            press();
        } else if (id == MouseEvent.MOUSE_RELEASED) {
            release();
        } else if (held == AdjustmentEvent.TRACK) {
            double fraction = (pointer - gripOffset - arrowLength()) / Math.max(1.0, trackLength() - thumbLength());
            adjust(AdjustmentEvent.TRACK, minimum + Math.round(fraction * span()), true);
        }
        layer.markStale();
        return true;
    }

    private int partUnderPointer() {
        if (pointer < arrowLength()) {
            return AdjustmentEvent.UNIT_DECREMENT;
        }
        if (pointer >= length() - arrowLength()) {
            return AdjustmentEvent.UNIT_INCREMENT;
        }
        if (pointer < thumbStart()) {
            return AdjustmentEvent.BLOCK_DECREMENT;
        }
        return pointer < thumbStart() + thumbLength() ? AdjustmentEvent.TRACK : AdjustmentEvent.BLOCK_INCREMENT;
    }

    private void press() {
        held = partUnderPointer();
        gripOffset = pointer - thumbStart();
        if (held != AdjustmentEvent.TRACK) {
            step(held, 1);
            repeater = Page.startService("AWT-Repeat", this::repeat);
        }
    }

    private void release() {
        if (held == AdjustmentEvent.TRACK) {
            listener.adjusted(AdjustmentEvent.TRACK, value, false);
        }
        held = NOTHING;
        repeater = null;
    }

    private void repeat() {
        for (long delay = FIRST_REPEAT_MILLIS;; delay = REPEAT_MILLIS) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(delay));
            synchronized (monitor) {
                if (repeater != Thread.currentThread() || !layer.isShowing()) {
                    return;
                }
                if (partUnderPointer() == held) {
                    step(held, 1);
                }
            }
        }
    }

    void scrollLines(int lines) {
        step(lines < 0 ? AdjustmentEvent.UNIT_DECREMENT : AdjustmentEvent.UNIT_INCREMENT, Math.abs(lines));
    }

    void step(int type, int times) {
        long distance = switch (type) {
            case AdjustmentEvent.UNIT_DECREMENT -> -unitIncrement;
            case AdjustmentEvent.UNIT_INCREMENT -> unitIncrement;
            case AdjustmentEvent.BLOCK_DECREMENT -> -blockIncrement;
            default -> blockIncrement;
        };
        adjust(type, value + distance * times, false);
    }

    void adjust(int type, long wanted, boolean adjusting) {
        if (clamp(wanted) != value) {
            value = clamp(wanted);
            layer.markStale();
            listener.adjusted(type, value, adjusting);
        }
    }
}
