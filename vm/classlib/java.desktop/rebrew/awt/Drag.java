package rebrew.awt;

import static java.awt.dnd.DnDConstants.ACTION_COPY;
import static java.awt.dnd.DnDConstants.ACTION_MOVE;
import static java.awt.dnd.DnDConstants.ACTION_NONE;

import java.awt.Component;
import java.awt.Cursor;
import java.awt.Image;
import java.awt.Point;
import java.awt.Window;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.dnd.DragSourceContext;
import java.awt.dnd.DragSourceDragEvent;
import java.awt.dnd.DragSourceDropEvent;
import java.awt.dnd.DragSourceEvent;
import java.awt.dnd.DropTarget;
import java.awt.dnd.DropTargetContext;
import java.awt.dnd.DropTargetDragEvent;
import java.awt.dnd.DropTargetDropEvent;
import java.awt.dnd.DropTargetEvent;
import java.awt.dnd.peer.DragSourceContextPeer;
import java.awt.dnd.peer.DropTargetContextPeer;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import sun.awt.AWTAccessor;
import sun.awt.SunToolkit;
import sun.awt.dnd.SunDragSourceContextPeer;

/** One drag and drop among the windows that share the source's event thread, on which all of it happens. */
final class Drag implements DragSourceContextPeer, DropTargetContextPeer, InputGrab {
    private DragSourceContext source;
    private Surface home;
    private Cursor cursor;
    private DropTarget target;
    private int targetActions;
    /** What the target has agreed to do. */
    private int accepted;
    private boolean sourceIsInside;
    private boolean succeeded;
    private boolean isOver;

    @Override
    public void startDrag(DragSourceContext context, Cursor firstCursor, Image image, Point offset) {
        source = context;
        cursor = firstCursor;
        SoftComponentPeer<?> peer =
                SoftComponentPeer.COMPONENTS.getPeer(SunToolkit.getHeavyweightComponent(context.getComponent()));
        home = peer.window().surface;
        Pointer.grab(this);
        // The button may have been released while the gesture waited in the queue.
        pointer(Pointer.latest());
    }

    private void later(Runnable step) {
        SunToolkit.executeOnEventHandlerThread(source.getComponent(), () -> {
            if (!isOver) {
                step.run();
            }
        });
    }

    @Override
    public void pointer(PointerInput input) {
        later(() -> follow(input));
    }

    @Override
    public void keyPressed(int keyCode, char keyChar) {
        if (keyCode == KeyEvent.VK_ESCAPE) {
            cancel();
        }
    }

    @Override
    public void cancel() {
        later(() -> finish(new Point(), false));
    }

    private void follow(PointerInput input) {
        Point at = new Point(input.screenX(), input.screenY());
        int wanted =
                SunDragSourceContextPeer.convertModifiersToDropAction(input.modifiers(), source.getSourceActions());
        try {
            tellTarget(at, wanted);
            tellSource(at, wanted, input.modifiers());
        } finally {
            if ((input.modifiers() & InputEvent.BUTTON1_DOWN_MASK) == 0) {
                finish(at, accepted != ACTION_NONE);
            }
        }
    }

    private void tellTarget(Point at, int wanted) {
        DropTarget under = targetAt(at);
        boolean enters = under != target;
        if (enters) {
            leaveTarget();
            target = under;
        }
        if (target == null) {
            return;
        }
        DropTargetContext context = target.getDropTargetContext();
        AWTAccessor.getDropTargetContextAccessor().setDropTargetContextPeer(context, this);
        targetActions = target.getDefaultActions();
        accepted = enters || accepted != ACTION_NONE ? wanted & targetActions : ACTION_NONE;
        DropTargetDragEvent event =
                new DropTargetDragEvent(context, withinTarget(at), wanted, source.getSourceActions());
        if (enters) {
            target.dragEnter(event);
        } else {
            target.dragOver(event);
        }
    }

    private void tellSource(Point at, int wanted, int modifiers) {
        DragSourceDragEvent event = new DragSourceDragEvent(source, wanted, accepted, modifiers, at.x, at.y);
        boolean wasInside = sourceIsInside;
        sourceIsInside = accepted != ACTION_NONE;
        home.setCursor(!sourceIsInside ? "no-drop" : accepted == ACTION_COPY ? "copy" : "grabbing");
        source.dragMouseMoved(event);
        if (sourceIsInside && wasInside) {
            source.dragOver(event);
        } else if (sourceIsInside) {
            source.dragEnter(event);
        } else if (wasInside) {
            source.dragExit(new DragSourceEvent(source, at.x, at.y));
        }
    }

    /** Only the page knows how windows are stacked, so the source's own is tried first, and then the newest. */
    private DropTarget targetAt(Point at) {
        Surface chosen = null;
        for (Surface surface : Surface.all()) {
            boolean isCandidate = surface.window != null && !surface.window.isBlocked() && surface.root.isShowing()
                    && surface.root.bounds().contains(at)
                    && SunToolkit.targetToAppContext(surface.window.target)
                            == SunToolkit.targetToAppContext(source.getComponent());
            if (isCandidate && (chosen == null || rank(surface) < rank(chosen))) {
                chosen = surface;
            }
        }
        if (chosen == null) {
            return null;
        }
        Point origin = chosen.root.locationOnScreen();
        Component component = chosen.window.target.findComponentAt(at.x - origin.x, at.y - origin.y);
        for (; component != null; component = component instanceof Window ? null : component.getParent()) {
            if (component.getDropTarget() != null && component.getDropTarget().isActive()) {
                return component.getDropTarget();
            }
        }
        return null;
    }

    private int rank(Surface surface) {
        return surface == home && surface.id < 0 ? Integer.MIN_VALUE : surface.id;
    }

    private Point withinTarget(Point at) {
        Point origin = target.getComponent().getLocationOnScreen();
        return new Point(at.x - origin.x, at.y - origin.y);
    }

    private void leaveTarget() {
        DropTarget left = target;
        accepted = ACTION_NONE;
        if (left != null) {
            left.dragExit(new DropTargetEvent(left.getDropTargetContext()));
            AWTAccessor.getDropTargetContextAccessor().reset(left.getDropTargetContext());
        }
    }

    private void finish(Point at, boolean drops) {
        isOver = true;
        Pointer.release(this);
        home.setCursor("default");
        try {
            if (drops) {
                DropTargetContext context = target.getDropTargetContext();
                target.drop(
                        new DropTargetDropEvent(context, withinTarget(at), accepted, source.getSourceActions(), true));
                AWTAccessor.getDropTargetContextAccessor().reset(context);
            } else {
                leaveTarget();
            }
        } finally {
            SunDragSourceContextPeer.setDragDropInProgress(false);
            source.dragDropEnd(
                    new DragSourceDropEvent(source, succeeded ? accepted : ACTION_NONE, succeeded, at.x, at.y));
        }
    }

    @Override
    public void acceptDrag(int actions) {
        int possible = actions & source.getSourceActions();
        accepted = (possible & ACTION_MOVE) != 0 ? ACTION_MOVE : Integer.lowestOneBit(possible);
    }

    @Override
    public void rejectDrag() {
        accepted = ACTION_NONE;
    }

    @Override
    public void acceptDrop(int actions) {
        acceptDrag(actions);
    }

    @Override
    public void rejectDrop() {
        rejectDrag();
    }

    @Override
    public void dropComplete(boolean success) {
        succeeded = success;
    }

    @Override
    public DropTarget getDropTarget() {
        return target;
    }

    @Override
    public int getTargetActions() {
        return targetActions;
    }

    @Override
    public void setTargetActions(int actions) {
        targetActions = actions;
    }

    @Override
    public Transferable getTransferable() {
        return source.getTransferable();
    }

    @Override
    public DataFlavor[] getTransferDataFlavors() {
        return getTransferable().getTransferDataFlavors();
    }

    @Override
    public boolean isTransferableJVMLocal() {
        return true;
    }

    /** The flavours are read afresh whenever a target asks. */
    @Override
    public void transferablesFlavorsChanged() {}

    @Override
    public Cursor getCursor() {
        return cursor;
    }

    /** The page shows its own cursors for dragging. */
    @Override
    public void setCursor(Cursor newCursor) {
        cursor = newCursor;
    }
}
