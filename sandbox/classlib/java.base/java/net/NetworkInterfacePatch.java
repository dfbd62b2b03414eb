package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The sandbox has no network interfaces. */
@Patch(NetworkInterface.class)
final class NetworkInterfacePatch {
    @Replace
    private static void init() {}

    @Replace
    private static NetworkInterface[] getAll() {
        return new NetworkInterface[0];
    }

    @Replace
    private static NetworkInterface getByName0(String name) {
        return null;
    }

    @Replace
    private static NetworkInterface getByIndex0(int index) {
        return null;
    }

    @Replace
    private static NetworkInterface getByInetAddress0(InetAddress address) {
        return null;
    }

    @Replace
    private static boolean boundInetAddress0(InetAddress address) {
        return false;
    }
}
