package rebrewjar;

import java.applet.Applet;
import java.applet.AppletContext;
import java.applet.AppletStub;
import java.awt.Dimension;
import java.awt.Toolkit;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.TreeMap;
import javax.swing.JFrame;

/** The main class of a downloaded applet's jar. applet.txt has the applet's class, and then its parameters. */
@SuppressWarnings("removal")
public final class AppletLauncher {
    public static void main(String[] arguments) throws Exception {
        URL description = AppletLauncher.class.getResource("applet.txt");
        String[] lines = new String(description.openStream().readAllBytes(), StandardCharsets.UTF_8).split("\n");
        Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line : lines) {
            parameters.put(line.split("=")[0], line.substring(line.indexOf('=') + 1));
        }
        InvocationHandler browser = (self, method, values) -> switch (method.getName()) {
            case "isActive" -> true;
            case "getParameter" -> parameters.get(values[0]);
            case "getCodeBase", "getDocumentBase" -> new URL(description, "..");
            case "getAppletContext" -> self;
            case "getImage" -> Toolkit.getDefaultToolkit().getImage((URL) values[0]);
            case "getAudioClip" -> Applet.newAudioClip((URL) values[0]);
            default -> null;
        };
        var constructor = Class.forName(lines[0]).getDeclaredConstructor();
        constructor.setAccessible(true);
        Applet applet = (Applet) constructor.newInstance();
        Class<?>[] roles = {AppletStub.class, AppletContext.class};
        applet.setStub((AppletStub) Proxy.newProxyInstance(AppletLauncher.class.getClassLoader(), roles, browser));
        applet.setPreferredSize(new Dimension(Integer.parseInt(parameters.getOrDefault("width", "480")),
                Integer.parseInt(parameters.getOrDefault("height", "320"))));

        JFrame frame = new JFrame(lines[0]);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(applet);
        frame.pack();
        applet.init();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
        applet.start();
    }
}
