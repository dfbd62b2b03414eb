import java.applet.Applet;
import java.io.IOException;
import java.net.Socket;

/** The tests of `rebrew check` give it a Sample without Absent. */
@SuppressWarnings({"removal", "serial"})
public class Broken extends Applet {
    /** Today's javac has no JSObject.getWindow. */
    @Override
    public void init() {
        try {
            Class<?> type = Class.forName("netscape.javascript.JSObject");
            Object window = type.getMethod("getWindow", Applet.class).invoke(null, this);
            System.out.println("eval gave " + type.getMethod("eval", String.class).invoke(window, "ready()"));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    public Object connect() throws IOException {
        Sample.needs(new Sample.Absent());
        return new Socket();
    }
}
