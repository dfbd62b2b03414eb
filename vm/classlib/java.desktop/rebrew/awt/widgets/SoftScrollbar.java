package rebrew.awt.widgets;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Rectangle;
import java.awt.Scrollbar;
import java.awt.event.AdjustmentEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.peer.ScrollbarPeer;

public final class SoftScrollbar extends Widget<Scrollbar> implements ScrollbarPeer {
    private static final int PREFERRED_LENGTH = 50;

    private final boolean vertical;
    private final Slider slider;
    /** Set while the target takes a value from the slider, which may have moved on since. */
    private Thread reporter;

    public SoftScrollbar(Scrollbar target) {
        super(target);
        vertical = target.getOrientation() == Scrollbar.VERTICAL;
        slider = new Slider(vertical, this, layer, this::report);
        setValues(target.getValue(), target.getVisibleAmount(), target.getMinimum(), target.getMaximum());
        setLineIncrement(target.getUnitIncrement());
        setPageIncrement(target.getBlockIncrement());
    }

    private void report(int type, int value, boolean adjusting) {
        later(() -> {
            reporter = Thread.currentThread();
            try {
                target.setValueIsAdjusting(adjusting);
                target.setValue(value);
            } finally {
                reporter = null;
            }
            post(new AdjustmentEvent(target, AdjustmentEvent.ADJUSTMENT_VALUE_CHANGED, type, value, adjusting));
        });
    }

    @Override
    public synchronized void setValues(int value, int visible, int minimum, int maximum) {
        slider.setRange(minimum, maximum, visible);
        if (reporter != Thread.currentThread()) {
            slider.setValue(value);
        }
        changed();
    }

    @Override
    public synchronized void setLineIncrement(int increment) {
        slider.unitIncrement = increment;
    }

    @Override
    public synchronized void setPageIncrement(int increment) {
        slider.blockIncrement = increment;
    }

    @Override
    Color usualBackground() {
        return Theme.FACE;
    }

    @Override
    public Dimension getMinimumSize() {
        return vertical ? new Dimension(Slider.THICKNESS, PREFERRED_LENGTH)
                        : new Dimension(PREFERRED_LENGTH, Slider.THICKNESS);
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        slider.box.setBounds(box);
        slider.draw(graphics, background(), isEnabled());
    }

    @Override
    void mouse(MouseEvent event) {
        slider.mouse(event.getID(), event.getPoint());
    }

    @Override
    void key(KeyEvent event) {
        if (event.getID() != KeyEvent.KEY_PRESSED) {
            return;
        }
        switch (event.getKeyCode()) {
        case KeyEvent.VK_UP, KeyEvent.VK_LEFT -> slider.scrollLines(-1);
        case KeyEvent.VK_DOWN, KeyEvent.VK_RIGHT -> slider.scrollLines(1);
        case KeyEvent.VK_PAGE_UP -> slider.step(AdjustmentEvent.BLOCK_DECREMENT, 1);
        case KeyEvent.VK_PAGE_DOWN -> slider.step(AdjustmentEvent.BLOCK_INCREMENT, 1);
        case KeyEvent.VK_HOME -> slider.adjust(AdjustmentEvent.TRACK, Integer.MIN_VALUE, false);
        case KeyEvent.VK_END -> slider.adjust(AdjustmentEvent.TRACK, Integer.MAX_VALUE, false);
        default -> {
        }
        }
    }
}
