import java.applet.Applet;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Does ordinary things, and prints the result of each or its denial. */
public class Sandboxed extends Applet {
    @Override
    public void init() {
        report("java.version", () -> System.getProperty("java.version"));
        report("own origin", () -> firstLineOf(new URL(getCodeBase(), "/data.txt")));
        report("own thread", () -> {
            FutureTask<String> task = new FutureTask<>(() -> "ran");
            new Thread(new ThreadGroup("own"), task).start();
            return task.get();
        });
        report("user.home", () -> System.getProperty("user.home"));
        report("write a property", () -> System.setProperty("java.version", "1.1"));
        report("environment", () -> System.getenv("HOME"));
        report("read a file", () -> new FileInputStream("scores.txt"));
        report("write a file", () -> new FileOutputStream("scores.txt"));
        report("process", () -> Runtime.getRuntime().exec("editor"));
        report("native library", () -> {
            System.loadLibrary("sound");
            return "loaded";
        });
        report("socket", () -> new Socket(getCodeBase().getHost(), getCodeBase().getPort()));
        report("near redirect", () -> firstLineOf(new URL(getCodeBase(), "/near")));
        report("far redirect", () -> firstLineOf(new URL(getCodeBase(), "/far")));
        report("class loader", () -> new URLClassLoader(new URL[0]));
        report("private field", () -> String.class.getDeclaredField("value"));
        report("JDK internals", () -> Class.forName("sun.misc.Signal"));
        report("toolkit internals", () -> Class.forName("rebrew.page.Page"));
        report("other threads", () -> Thread.currentThread().getThreadGroup().getParent());
        report("security manager", () -> {
            System.setSecurityManager(null);
            return "removed";
        });
        report("other origin", () -> firstLineOf(new URL(getParameter("elsewhere"))));
    }

    private static String firstLineOf(URL url) throws IOException {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(url.openStream(), "UTF-8"))) {
            return reader.readLine();
        }
    }

    private static void report(String name, Callable<?> action) {
        try {
            System.out.println(name + ": " + action.call());
        } catch (SecurityException denial) {
            System.out.println(name + ": denied, " + denial.getMessage());
        } catch (Exception failure) {
            System.out.println(name + ": " + failure);
        }
    }
}
