package rebrew.awt.widgets;

import java.awt.Graphics;
import java.awt.Point;
import java.awt.Rectangle;
import rebrew.awt.Layer;

/** A sunken box with optional bars at its right and bottom, which scroll whatever its owner draws inside. */
final class Viewport {
    final Slider horizontal;
    final Slider vertical;
    /** What the border and the bars leave. */
    final Rectangle inside = new Rectangle();

    Viewport(Object monitor, Layer layer) {
        this(monitor, layer, (type, value, adjusting) -> {}, (type, value, adjusting) -> {});
    }

    Viewport(Object monitor, Layer layer, Slider.Listener horizontalListener, Slider.Listener verticalListener) {
        horizontal = new Slider(false, monitor, layer, horizontalListener);
        vertical = new Slider(true, monitor, layer, verticalListener);
    }

    void layOut(Rectangle box, boolean withHorizontal, boolean withVertical) {
        int barWidth = withVertical ? Slider.THICKNESS : 0;
        int barHeight = withHorizontal ? Slider.THICKNESS : 0;
        inside.setBounds(Theme.inset(box, Theme.BEVEL));
        inside.width -= barWidth;
        inside.height -= barHeight;
        horizontal.box.setBounds(inside.x, inside.y + inside.height, inside.width, barHeight);
        vertical.box.setBounds(inside.x + inside.width, inside.y, barWidth, inside.height);
    }

    /** Shows each bar only if the content overflows, counting the room that the other bar takes. */
    void layOutToFit(Rectangle box, int contentWidth, int contentHeight) {
        layOut(box, false, false);
        for (int pass = 0; pass < 2; pass++) {
            layOut(box, contentWidth > inside.width, contentHeight > inside.height);
        }
    }

    /** Draws the border and bars, and leaves the graphics clipped to the inside. */
    void draw(Graphics graphics, Rectangle box, boolean enabled) {
        Theme.sunken(graphics, box);
        Theme.fill(graphics, Theme.FACE,
                new Rectangle(vertical.box.x, horizontal.box.y, vertical.box.width, horizontal.box.height));
        horizontal.draw(graphics, Theme.FACE, enabled);
        vertical.draw(graphics, Theme.FACE, enabled);
        graphics.clipRect(inside.x, inside.y, inside.width, inside.height);
    }

    /** Returns whether the action was meant for a bar. */
    boolean mouse(int id, Point at) {
        return horizontal.mouse(id, at) || vertical.mouse(id, at);
    }
}
