import java.applet.Applet;
import java.awt.color.ColorSpace;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.Arrays;
import netscape.javascript.JSException;
import netscape.javascript.JSObject;

/** Called by the page's scripts, and calling them. */
public class Scripted extends Applet {
    public static int instances;
    public String label = "unset";
    public int[] numbers = {1, 2, 3};
    private volatile boolean isBusy;
    private int total;

    public static class Late {
        @Override
        public String toString() {
            return "late";
        }
    }

    @Override
    public void init() {
        instances++;
        label = "initialized";
        if (getParameter("oninit") != null) {
            JSObject.getWindow(this).eval(getParameter("oninit"));
        }
    }

    /** The colour management that this needs is a plug-in. */
    public int redOfLinearGray() {
        return Math.round(255 * ColorSpace.getInstance(ColorSpace.CS_GRAY).toRGB(new float[] {0.5f})[0]);
    }

    public int add(int amount) {
        return total += amount;
    }

    public String restart() {
        return "the applet's own";
    }

    public String translate(String word) {
        return "le " + word;
    }

    public void remove(String word) {
        label = label.replace(word, "");
    }

    public String takes(int whole, double real, boolean flag, String text, char letter) {
        return whole + " " + real + " " + flag + " " + text + " " + letter;
    }

    public String pick(int value) {
        return "int";
    }

    public String pick(double value) {
        return "double";
    }

    public String pick(String value) {
        return "String";
    }

    public String pick(Applet value) {
        return "Applet";
    }

    public String pick(JSObject value) {
        return "JSObject";
    }

    public String show(double[][] table) {
        return Arrays.deepToString(table);
    }

    public long big() {
        return 1L << 40;
    }

    public void fail() {
        throw new IllegalStateException("no board");
    }

    public Object inPage(String source) {
        try {
            return JSObject.getWindow(this).eval(source);
        } catch (JSException thrown) {
            return "caught " + thrown.getMessage();
        }
    }

    public synchronized Object callPage(String function, Object argument) {
        return JSObject.getWindow(this).call(function, argument);
    }

    public Object edit(JSObject object) {
        JSObject list = (JSObject) object.getMember("list");
        list.setSlot(0, ((Number) list.getSlot(0)).intValue() + 1);
        object.setMember("added", "by Java");
        object.removeMember("removed");
        return object.call("twice", 21);
    }

    public Object member(JSObject object, String name) {
        return object.getMember(name);
    }

    public void follow(String address) throws MalformedURLException {
        getAppletContext().showDocument(new URL(address));
    }

    public Applet find(String name) {
        return getAppletContext().getApplet(name);
    }

    public String loadLate() throws ReflectiveOperationException {
        return Class.forName("Scripted$Late").getConstructor().newInstance().toString();
    }

    public String read(String name) throws IOException {
        try (BufferedReader reader =
                        new BufferedReader(new InputStreamReader(new URL(getCodeBase(), name).openStream()))) {
            return reader.readLine();
        }
    }

    public void spin() {
        isBusy = true;
        while (isBusy) {
            total++;
        }
    }

    public void spinInBackground() {
        new Thread(this::spin).start();
    }
}
