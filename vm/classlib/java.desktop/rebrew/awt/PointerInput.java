package rebrew.awt;

import java.awt.Point;
import java.awt.event.MouseEvent;

/**
 * One action of the mouse, a pen or a finger.
 *
 * @param id a MouseEvent id
 * @param modifiers InputEvent's extended modifiers, as they are after the action
 * @param amount the click count, or the notches that the wheel turned
 */
public record PointerInput(int id, int screenX, int screenY, int button, int modifiers, int amount) {
    PointerInput as(int otherId) {
        boolean isClick = otherId == MouseEvent.MOUSE_CLICKED;
        return new PointerInput(otherId, screenX, screenY, isClick ? button : 0, modifiers, isClick ? amount : 0);
    }

    public Point within(Layer layer) {
        Point origin = layer.locationOnScreen();
        return new Point(screenX - origin.x, screenY - origin.y);
    }
}
