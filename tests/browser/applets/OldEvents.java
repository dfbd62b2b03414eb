import java.applet.Applet;
import java.awt.Event;

@SuppressWarnings("deprecation")
public class OldEvents extends Applet {
    private static boolean print(String action, Event event) {
        System.out.println(action + (event.metaDown() ? " meta" : "") + (event.shiftDown() ? " shift" : ""));
        return true;
    }

    @Override
    public boolean mouseDown(Event event, int x, int y) {
        return print("down " + x + "," + y, event);
    }

    @Override
    public boolean mouseDrag(Event event, int x, int y) {
        return print("drag " + x + "," + y, event);
    }

    @Override
    public boolean mouseUp(Event event, int x, int y) {
        return print("up " + x + "," + y, event);
    }

    @Override
    public boolean keyDown(Event event, int key) {
        return print("key " + key, event);
    }
}
