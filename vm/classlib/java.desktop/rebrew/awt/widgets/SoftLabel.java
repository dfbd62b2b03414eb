package rebrew.awt.widgets;

import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Label;
import java.awt.Rectangle;
import java.awt.peer.LabelPeer;

public final class SoftLabel extends Widget<Label> implements LabelPeer {
    private static final int MARGIN = 2;

    private volatile String text;
    private volatile int alignment;

    public SoftLabel(Label target) {
        super(target);
        text = Theme.orEmpty(target.getText());
        alignment = target.getAlignment();
    }

    @Override
    public void setText(String newText) {
        text = Theme.orEmpty(newText);
        changed();
    }

    @Override
    public void setAlignment(int newAlignment) {
        alignment = newAlignment;
        changed();
    }

    @Override
    public boolean isFocusable() {
        return false;
    }

    @Override
    public Dimension getMinimumSize() {
        return new Dimension(metrics().stringWidth(text) + 14, metrics().getHeight() + 8);
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        String shown = text;
        int spare = box.width - metrics().stringWidth(shown);
        int x = switch (alignment) {
            case Label.CENTER -> spare / 2;
            case Label.RIGHT -> spare - MARGIN;
            default -> MARGIN;
        };
        Theme.label(graphics, textColor(), shown, x, box);
    }
}
