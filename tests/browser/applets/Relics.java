import java.applet.Applet;
import java.awt.Component;
import java.awt.MediaTracker;
import java.net.URLClassLoader;

/** Uses what Java 17 no longer has. Reflection stands in for what the compiler does not know. */
public class Relics extends Applet {
    @Override
    public void init() {
        try {
            Class.forName("netscape.security.PrivilegeManager")
                    .getMethod("enablePrivilege", String.class)
                    .invoke(null, "UniversalConnect");
            Class<?> id = Class.forName("com.ms.security.PermissionID");
            Class.forName("com.ms.security.PolicyEngine")
                    .getMethod("assertPermission", id)
                    .invoke(null, id.getField("NETIO").get(null));

            Object encoder = Class.forName("sun.misc.BASE64Encoder").getConstructor().newInstance();
            Object text = encoder.getClass().getMethod("encode", byte[].class).invoke(encoder, "Duk\u00e9".getBytes());
            System.out.println("encoded " + text);
            System.out.println("peer " + (Component.class.getMethod("getPeer").invoke(this) != null));
            System.out.println("loader " + (getClass().getClassLoader() instanceof URLClassLoader));
            System.out.println("specification " + System.getProperty("java.specification.version"));

            System.getSecurityManager().checkExit(0);
            System.out.println(
                    "look " + Class.forName("com.sun.java.swing.plaf.motif.MotifLookAndFeel").getSimpleName());

            MediaTracker tracker = new MediaTracker(this);
            tracker.addImage(getImage(getCodeBase(), "dot.gif"), 0);
            tracker.waitForAll();
            System.out.println("image " + !tracker.isErrorAny());
        } catch (ReflectiveOperationException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
