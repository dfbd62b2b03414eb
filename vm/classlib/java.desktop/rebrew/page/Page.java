package rebrew.page;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import rebrew.host.Channel;
import sun.awt.util.ThreadGroupUtils;

/**
 * Sends messages to the page and dispatches its answers. One thread receives for all applets, so a handler never runs
 * an applet's code and never takes a lock that an applet can hold, the AWT tree lock included.
 */
public final class Page {
    private static final int CHANNEL_KIND = 1;
    private static final Map<String, Consumer<Message>> handlers = new ConcurrentHashMap<>();

    private Page() {}

    public static void on(String name, Consumer<Message> handler) {
        handlers.put(name, handler);
    }

    public static void send(String name, Object... values) {
        Channel.post(CHANNEL_KIND, Message.encode(name, values));
    }

    /** Sends a message with a rectangle of words: pixels, or one row of sound samples. */
    public static void sendWords(
            int[] words, int offset, int scan, int width, int height, String name, Object... values) {
        Channel.post(CHANNEL_KIND, Message.encode(name, values), words, offset, scan, width, height);
    }

    /** Dispatches messages for as long as the VM lives, or in the build until it is time for the snapshot. */
    public static void receive() {
        while (true) {
            try {
                Message message = new Message(Channel.take().bytes());
                if (message.name().equals("rehearsed")) {
                    return;
                }
                handlers.get(message.name()).accept(message);
            } catch (Exception | OutOfMemoryError failure) {
                failure.printStackTrace();
            }
        }
    }

    /** Starts a daemon that belongs to no applet, and so is neither stopped with one nor limited by its policy. */
    @SuppressWarnings("removal")
    public static Thread startService(String name, Runnable service) {
        return AccessController.doPrivileged((PrivilegedAction<Thread>) () -> {
            Thread thread = new Thread(ThreadGroupUtils.getRootThreadGroup(), service, name, 0, false);
            thread.setContextClassLoader(null);
            thread.setDaemon(true);
            thread.setPriority(Thread.MAX_PRIORITY);
            thread.start();
            return thread;
        });
    }
}
