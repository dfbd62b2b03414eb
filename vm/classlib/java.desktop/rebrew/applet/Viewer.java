package rebrew.applet;

import java.applet.Applet;
import java.applet.AppletContext;
import java.applet.AppletStub;
import java.applet.AudioClip;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Image;
import java.awt.Toolkit;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs an applet that was named as a program's main class, in a window of its own, as appletviewer did. */
@SuppressWarnings("removal")
public final class Viewer implements AppletStub, AppletContext {
    private static final Dimension USUAL_SIZE = new Dimension(480, 320);
    private static final Dimension ROOM_FOR_FRAME = new Dimension(16, 40);

    private final Applet applet;
    private final Frame frame;
    private final Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, InputStream> streams = new HashMap<>();
    private volatile boolean active;

    private Viewer(Applet applet) {
        this.applet = applet;
        frame = new Frame(applet.getClass().getSimpleName());
    }

    /** The arguments are the applet's class, and then its parameters as NAME=VALUE, width and height among them. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Class<?> type = Class.forName(arguments[0], true, ClassLoader.getSystemClassLoader());
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Viewer viewer = new Viewer((Applet) constructor.newInstance());
        for (String argument : List.of(arguments).subList(1, arguments.length)) {
            String[] pair = argument.split("=", 2);
            viewer.parameters.put(pair[0], pair.length == 2 ? pair[1] : "");
        }
        try {
            viewer.open();
        } catch (RuntimeException | Error failure) {
            viewer.frame.dispose();
            throw failure;
        }
    }

    private void open() {
        Dimension screen = Toolkit.getDefaultToolkit().getScreenSize();
        int width = length("width", Math.min(USUAL_SIZE.width, screen.width - ROOM_FOR_FRAME.width));
        int height = length("height", Math.min(USUAL_SIZE.height, screen.height - ROOM_FOR_FRAME.height));
        applet.setStub(this);
        frame.setBackground(Color.WHITE);
        frame.setResizable(false);
        frame.add(applet);
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent event) {
                close();
            }
        });
        appletResize(width, height);
        applet.init();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        applet.requestFocusInWindow();
        active = true;
        applet.start();
    }

    private int length(String name, int otherwise) {
        String given = parameters.getOrDefault(name, "");
        return given.matches("\\d{1,4}") ? Integer.parseInt(given) : otherwise;
    }

    private void close() {
        active = false;
        try {
            applet.stop();
            applet.destroy();
        } finally {
            System.exit(0);
        }
    }

    @Override
    public void appletResize(int width, int height) {
        applet.setPreferredSize(new Dimension(width, height));
        applet.invalidate();
        frame.pack();
    }

    @Override
    public boolean isActive() {
        return active;
    }

    @Override
    public URL getDocumentBase() {
        return getCodeBase();
    }

    @Override
    public URL getCodeBase() {
        return applet.getClass().getProtectionDomain().getCodeSource().getLocation();
    }

    @Override
    public String getParameter(String name) {
        return name == null ? null : parameters.get(name);
    }

    @Override
    public AppletContext getAppletContext() {
        return this;
    }

    @Override
    public AudioClip getAudioClip(URL url) {
        return Applet.newAudioClip(inClassPath(url));
    }

    @Override
    public Image getImage(URL url) {
        return Toolkit.getDefaultToolkit().getImage(inClassPath(url));
    }

    /** What an applet looks for beside its jar may be inside it. */
    private URL inClassPath(URL url) {
        String folder = getCodeBase().getPath().replaceFirst("[^/]*$", "");
        boolean isBeside = url.getPath().startsWith(folder);
        URL found = isBeside ? ClassLoader.getSystemResource(url.getPath().substring(folder.length())) : null;
        return found != null ? found : url;
    }

    @Override
    public Applet getApplet(String name) {
        return name.equalsIgnoreCase(getParameter("name")) ? applet : null;
    }

    @Override
    public Enumeration<Applet> getApplets() {
        return Collections.enumeration(List.of(applet));
    }

    /** As the API allows of a context that is not a browser, this does nothing. */
    @Override
    public void showDocument(URL url) {}

    @Override
    public void showDocument(URL url, String target) {}

    @Override
    public void showStatus(String status) {
        String name = applet.getClass().getSimpleName();
        frame.setTitle(status == null || status.isEmpty() ? name : name + ": " + status);
    }

    @Override
    public void setStream(String key, InputStream stream) {
        streams.compute(key, (unused, old) -> stream);
    }

    @Override
    public InputStream getStream(String key) {
        return streams.get(key);
    }

    @Override
    public Iterator<String> getStreamKeys() {
        return List.copyOf(streams.keySet()).iterator();
    }
}
