import java.net.Socket;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

public class Main {
    static void attempt(String what, Callable<?> action) {
        try {
            System.out.println(what + ": " + action.call());
        } catch (Exception refusal) {
            System.err.println(what + ": " + refusal);
        }
    }

    public static void main(String[] args) throws Exception {
        // Even the site that this page came from is out of reach.
        URL site = new URL(args[0]);
        int port = site.getPort() < 0 ? site.getDefaultPort() : site.getPort();
        attempt("A file", () -> Files.readString(Path.of("/home/me/diary.txt")));
        attempt("The web", () -> new URL(site, "secret.txt").openStream());
        attempt("A socket", () -> new Socket(site.getHost(), port));
        attempt("A process", () -> new ProcessBuilder("ls").start());
        attempt("The environment", System::getenv);
    }
}
