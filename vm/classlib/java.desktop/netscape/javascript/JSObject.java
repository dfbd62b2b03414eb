package netscape.javascript;

import java.applet.Applet;
import rebrew.applet.PageScripts;

/** An object of the page's JavaScript. Each method waits for the page, and throws JSException for what that throws. */
public abstract class JSObject {
    protected JSObject() {}

    /** The window that the applet is in. Its tag must have the mayscript attribute. */
    @SuppressWarnings("removal")
    public static JSObject getWindow(Applet applet) {
        return PageScripts.windowOf(applet);
    }

    public abstract Object call(String methodName, Object... arguments);

    public abstract Object eval(String source);

    public abstract Object getMember(String name);

    public abstract void setMember(String name, Object value);

    public abstract void removeMember(String name);

    public abstract Object getSlot(int index);

    public abstract void setSlot(int index, Object value);
}
