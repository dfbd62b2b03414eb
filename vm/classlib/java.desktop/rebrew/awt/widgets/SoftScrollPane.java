package rebrew.awt.widgets;

import java.awt.Adjustable;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.ScrollPane;
import java.awt.ScrollPaneAdjustable;
import java.awt.event.MouseEvent;
import java.awt.peer.ScrollPanePeer;
import sun.awt.AWTAccessor;

/** Draws the border and the bars. ScrollPane itself moves the child, and handles the wheel. */
public final class SoftScrollPane extends Widget<ScrollPane> implements ScrollPanePeer {
    private final int policy;
    private final Viewport viewport;
    private final Dimension child = new Dimension();

    public SoftScrollPane(ScrollPane target) {
        super(target);
        policy = target.getScrollbarDisplayPolicy();
        viewport = new Viewport(this, layer, reportTo(target.getHAdjustable()), reportTo(target.getVAdjustable()));
        setUnitIncrement(target.getHAdjustable(), target.getHAdjustable().getUnitIncrement());
        setUnitIncrement(target.getVAdjustable(), target.getVAdjustable().getUnitIncrement());
    }

    private Slider.Listener reportTo(Adjustable adjustable) {
        ScrollPaneAdjustable model = (ScrollPaneAdjustable) adjustable;
        return (type, value, adjusting) -> later(() -> {
            model.setValueIsAdjusting(adjusting);
            AWTAccessor.getScrollPaneAdjustableAccessor().setTypedValue(model, value, type);
        });
    }

    private Slider sliderFor(Adjustable adjustable) {
        return adjustable.getOrientation() == Adjustable.VERTICAL ? viewport.vertical : viewport.horizontal;
    }

    private synchronized void layOut() {
        Rectangle box = box();
        if (policy == ScrollPane.SCROLLBARS_AS_NEEDED) {
            viewport.layOutToFit(box, child.width, child.height);
        } else {
            viewport.layOut(box, policy == ScrollPane.SCROLLBARS_ALWAYS, policy == ScrollPane.SCROLLBARS_ALWAYS);
        }
        viewport.horizontal.setExtent(child.width, viewport.inside.width);
        viewport.vertical.setExtent(child.height, viewport.inside.height);
        layer.setInsets(new Insets(Theme.BEVEL, Theme.BEVEL, Theme.BEVEL + viewport.horizontal.box.height,
                Theme.BEVEL + viewport.vertical.box.width));
        changed();
    }

    @Override
    public void setBounds(int x, int y, int width, int height, int operation) {
        super.setBounds(x, y, width, height, operation);
        layOut();
    }

    @Override
    public synchronized void childResized(int width, int height) {
        child.setSize(width, height);
        layOut();
    }

    @Override
    protected Point originOfChildren() {
        return new Point(Theme.BEVEL, Theme.BEVEL);
    }

    @Override
    public int getHScrollbarHeight() {
        return Slider.THICKNESS;
    }

    @Override
    public int getVScrollbarWidth() {
        return Slider.THICKNESS;
    }

    @Override
    public synchronized void setScrollPosition(int x, int y) {
        viewport.horizontal.setValue(x);
        viewport.vertical.setValue(y);
        changed();
    }

    @Override
    public synchronized void setUnitIncrement(Adjustable adjustable, int increment) {
        sliderFor(adjustable).unitIncrement = increment;
    }

    @Override
    public synchronized void setValue(Adjustable adjustable, int value) {
        sliderFor(adjustable).setValue(value);
        changed();
    }

    @Override
    public boolean isFocusable() {
        return false;
    }

    @Override
    void draw(Graphics graphics, Rectangle box) {
        viewport.draw(graphics, box, isEnabled());
    }

    @Override
    void mouse(MouseEvent event) {
        viewport.mouse(event.getID(), event.getPoint());
    }
}
