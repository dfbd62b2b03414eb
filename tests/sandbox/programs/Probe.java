import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.DatagramSocket;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Locale;
import java.util.TimeZone;
import java.util.TreeMap;

/** Takes arguments of the form "action target", and prints a line for each: its result, or what it threw. */
public class Probe {
    private static String remembered;

    public static void main(String[] requests) {
        for (String request : requests) {
            String[] words = request.split(" ", 2);
            try {
                System.out.println(perform(words[0], words.length > 1 ? words[1] : ""));
            } catch (Exception | OutOfMemoryError e) {
                System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
            }
        }
    }

    private static Object perform(String action, String target) throws Exception {
        return switch (action) {
            case "read" -> text(new FileInputStream(target));
            case "readNio" -> Files.readString(Path.of(target));
            case "resource" -> text(ClassLoader.getSystemResourceAsStream(target));
            case "stdin" -> text(System.in);
            case "write" -> write(target, "written".getBytes());
            case "fill" -> write(target, new byte[100_000]);
            case "list" -> Arrays.stream(new File(target).list()).sorted().toList();
            case "exists" -> new File(target).exists();
            case "mkdirs" -> Files.isDirectory(Files.createDirectories(Path.of(target)));
            case "delete" -> Files.deleteIfExists(Path.of(target));
            case "move" -> Files.exists(Files.move(Path.of(target.split(" ")[0]), Path.of(target.split(" ")[1])));
            case "rename" -> new File(target.split(" ")[0]).renameTo(new File(target.split(" ")[1]));
            case "temp" -> Files.readString(Files.writeString(Files.createTempFile("a", "b"), "private"));
            case "get" -> text(new URL(target).openStream());
            case "post" -> post(new URL(target), "X-Note", "hello");
            case "header" -> post(new URL(target.split(" ")[0]), target.split(" ")[1], target.split(" ")[2]);
            case "status" -> status(new URL(target));
            case "address" -> InetAddress.getByName(target).getHostAddress();
            case "environment" -> new TreeMap<>(System.getenv());
            case "property" -> System.getProperty(target);
            case "properties" -> System.getProperties().values().toString().replace("\n", "");
            case "region" -> TimeZone.getDefault().getID() + " " + Locale.getDefault();
            case "random" -> new SecureRandom().nextLong();
            case "assertions" -> Probe.class.desiredAssertionStatus();
            case "allocate" -> new byte[Integer.parseInt(target) << 20].length >> 20;
            case "copy" -> new byte[Integer.parseInt(target) << 20].clone().length >> 20;
            case "threads" -> startThreads(Integer.parseInt(target));
            case "opened" -> String.class.getDeclaredField("value").trySetAccessible();
            case "remember" -> remember(target);
            case "longName" -> Class.forName("a".repeat(Integer.parseInt(target) << 20));
            case "process" -> new ProcessBuilder(target).start();
            case "socket" -> new Socket("127.0.0.1", Integer.parseInt(target));
            case "serverSocket" -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            case "datagram" -> new DatagramSocket(0, InetAddress.getLoopbackAddress());
            case "channel" -> SocketChannel.open();
            case "selector" -> Selector.open();
            case "library" -> {
                System.loadLibrary(target);
                yield "loaded";
            }
            case "exit" -> {
                System.err.print("leaving");
                System.exit(Integer.parseInt(target));
                yield "not reached";
            }
            default -> throw new IllegalArgumentException(action);
        };
    }

    private static String text(InputStream stream) throws Exception {
        try (stream) {
            return new String(stream.readAllBytes());
        }
    }

    private static String write(String path, byte[] bytes) throws Exception {
        try (OutputStream stream = new FileOutputStream(path)) {
            stream.write(bytes);
        }
        return "ok";
    }

    private static String post(URL url, String header, String value) throws Exception {
        HttpURLConnection connection = (HttpURLConnection) url.openConnection();
        connection.setDoOutput(true);
        connection.setRequestProperty(header, value);
        connection.getOutputStream().write("a=1".getBytes());
        return connection.getContentType() + " " + text(connection.getInputStream());
    }

    private static String status(URL url) throws Exception {
        HttpURLConnection connection = (HttpURLConnection) url.openConnection();
        connection.setInstanceFollowRedirects(false);
        connection.setReadTimeout(url.getPath().equals("/silent") ? 100 : 0);
        return connection.getResponseCode() + " " + connection.getHeaderField("Location");
    }

    /** Gives what a static field, a property and a file held before. */
    private static String remember(String text) throws Exception {
        String before = remembered + " " + System.setProperty("remembered", text) + " " + new File("note").exists();
        remembered = text;
        write("note", text.getBytes());
        return before;
    }

    private static String startThreads(int count) {
        for (int index = 0; index < count; index++) {
            Thread thread = new Thread(java.util.concurrent.locks.LockSupport::park);
            thread.setDaemon(true);
            thread.start();
        }
        return "ok";
    }
}
