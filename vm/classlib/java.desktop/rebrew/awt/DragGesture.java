package rebrew.awt;

import java.awt.Component;
import java.awt.Point;
import java.awt.dnd.DnDConstants;
import java.awt.dnd.DragGestureListener;
import java.awt.dnd.DragSource;
import java.awt.dnd.MouseDragGestureRecognizer;
import java.awt.event.MouseEvent;
import sun.awt.dnd.SunDragSourceContextPeer;

/** A press of the first button, and then a move of some pixels. */
final class DragGesture extends MouseDragGestureRecognizer {
    DragGesture(DragSource source, Component component, int actions, DragGestureListener listener) {
        super(source, component, actions, listener);
    }

    @Override
    public void mousePressed(MouseEvent event) {
        resetRecognizer();
        if (event.getButton() == MouseEvent.BUTTON1) {
            appendEvent(event);
        }
    }

    @Override
    public void mouseReleased(MouseEvent event) {
        resetRecognizer();
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        int action = SunDragSourceContextPeer.convertModifiersToDropAction(event.getModifiersEx(), getSourceActions());
        if (getTriggerEvent() instanceof MouseEvent press && action != DnDConstants.ACTION_NONE) {
            Point origin = press.getPoint();
            appendEvent(event);
            if (origin.distance(event.getPoint()) > DragSource.getDragThreshold()) {
                fireDragGestureRecognized(action, origin);
            }
        }
    }
}
