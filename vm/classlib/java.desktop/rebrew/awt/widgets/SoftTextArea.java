package rebrew.awt.widgets;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.TextArea;
import java.awt.event.KeyEvent;
import java.awt.peer.TextAreaPeer;

public final class SoftTextArea extends TextWidget<TextArea> implements TextAreaPeer {
    private final boolean withHorizontal;
    private final boolean withVertical;

    public SoftTextArea(TextArea target) {
        super(target);
        int bars = target.getScrollbarVisibility();
        withHorizontal = bars == TextArea.SCROLLBARS_BOTH || bars == TextArea.SCROLLBARS_HORIZONTAL_ONLY;
        withVertical = bars == TextArea.SCROLLBARS_BOTH || bars == TextArea.SCROLLBARS_VERTICAL_ONLY;
    }

    public synchronized int length() {
        return lines.length();
    }

    @Override
    public void insert(String text, int position) {
        replaceRange(text, position, position);
    }

    @Override
    String accepted(String text) {
        return text;
    }

    @Override
    void layOut(Rectangle box) {
        viewport.layOut(box, withHorizontal, withVertical);
        lines.setStyle(metrics(), withHorizontal ? TextLines.NO_WRAP : viewport.inside.width - 2 * MARGIN, '\0');
    }

    @Override
    void enter(KeyEvent event) {
        replaceSelection("\n");
    }

    @Override
    public boolean handlesWheelScrolling() {
        return true;
    }

    @Override
    void wheel(int count) {
        viewport.vertical.scrollLines(count);
    }

    @Override
    public Dimension getPreferredSize(int rows, int columns) {
        return getMinimumSize(rows, columns);
    }

    @Override
    public Dimension getMinimumSize(int rows, int columns) {
        return new Dimension(columns * metrics().charWidth('0') + 20, rows * metrics().getHeight() + 20);
    }

    @Override
    public Dimension getMinimumSize() {
        return getMinimumSize(10, 60);
    }
}
