package rebrew.awt.widgets;

import java.awt.Dimension;
import java.awt.Rectangle;
import java.awt.TextField;
import java.awt.event.ActionEvent;
import java.awt.event.KeyEvent;
import java.awt.peer.TextFieldPeer;

public final class SoftTextField extends TextWidget<TextField> implements TextFieldPeer {
    private volatile char echo;

    public SoftTextField(TextField target) {
        super(target);
        echo = target.getEchoChar();
    }

    @Override
    public void setEchoChar(char newEcho) {
        echo = newEcho;
        changed();
    }

    @Override
    boolean isSecret() {
        return echo != 0;
    }

    @Override
    String accepted(String text) {
        return text.replace("\r\n", " ").replace('\n', ' ');
    }

    @Override
    void layOut(Rectangle box) {
        viewport.layOut(box, false, false);
        lines.setStyle(metrics(), TextLines.NO_WRAP, echo);
    }

    /** Centres the line in a field of about its natural height, and leaves it at the top of a taller one. */
    @Override
    int topMargin() {
        return Math.min(3, (viewport.inside.height - metrics().getHeight()) / 2);
    }

    @Override
    @SuppressWarnings("deprecation")
    void enter(KeyEvent event) {
        post(new ActionEvent(target, ActionEvent.ACTION_PERFORMED, getText(), event.getWhen(), event.getModifiers()));
    }

    @Override
    public Dimension getPreferredSize(int columns) {
        return getMinimumSize(columns);
    }

    @Override
    public Dimension getMinimumSize(int columns) {
        return sizeAround(columns * metrics().charWidth('0'));
    }

    @Override
    public Dimension getMinimumSize() {
        return sizeAround(metrics().stringWidth(getText()));
    }

    private Dimension sizeAround(int textWidth) {
        return new Dimension(textWidth + 24, metrics().getHeight() + 8);
    }
}
