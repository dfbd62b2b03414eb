import java.applet.Applet;
import java.io.IOException;
import java.net.Socket;

/** The tests of `rebrew check` give it a Sample without Absent. */
@SuppressWarnings({"removal", "serial"})
public class Broken extends Applet {
    public Object connect() throws IOException {
        Sample.needs(new Sample.Absent());
        return new Socket();
    }
}
