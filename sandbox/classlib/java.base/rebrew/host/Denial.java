package rebrew.host;

import java.net.URL;
import jdk.internal.vm.annotation.Hidden;

/** Records a refusal for the run's result, and makes the SecurityException that says what would allow the action. */
public final class Denial {
    // The order of `actions` in sandbox/gate/protocol.ts.
    private static final int READ = 0;
    private static final int WRITE = 1;
    private static final int NET = 2;
    private static final int PROCESS = 3;
    private static final int LIBRARY = 4;
    private static final int SOCKET = 5;

    private Denial() {}

    @Hidden
    public static SecurityException ofFile(byte[] path, boolean writes, boolean isFolder) {
        String target = Paths.decode(SystemCalls.normalize(path));
        String folder = isFolder ? target : target.substring(0, Math.max(1, target.lastIndexOf('/')));
        String grant = writes ? "write" : "read";
        String remedy = remedy(grant, folder) + ", unless a symbolic link leads out of it";
        return deny(writes ? WRITE : READ, target, writes ? "Writing " : "Reading ", remedy);
    }

    @Hidden
    public static SecurityException ofRequest(URL url) {
        int port = url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
        return deny(NET, url.toString(), "Connecting to ", remedy("net", url.getHost() + ":" + port));
    }

    @Hidden
    public static SecurityException ofProcess(String command) {
        return deny(PROCESS, command, "Starting the process ", "no option allows processes");
    }

    @Hidden
    public static SecurityException ofLibrary(String name) {
        return deny(LIBRARY, name, "Loading the native library ", "no option allows native libraries");
    }

    /** {@code what} is such as "a server socket". */
    @Hidden
    public static SecurityException ofSocket(String what) {
        return deny(SOCKET, what, "Opening ", "no option allows sockets; --allow-net (policy.net) allows http(s) URLs");
    }

    private static String remedy(String grant, String value) {
        return "--allow-" + grant + "=" + value + " (policy." + grant + ") would allow it";
    }

    @Hidden
    private static SecurityException deny(int action, String target, String verb, String remedy) {
        SystemCalls.deny(action, target);
        return new SecurityException(verb + target + " is denied: " + remedy);
    }
}
