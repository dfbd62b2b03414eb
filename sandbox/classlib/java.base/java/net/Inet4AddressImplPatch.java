package java.net;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rebrew.host.Denial;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/**
 * No name is looked up, as a lookup can carry data out. Each gets an address of its own from 240.0.0.0/4, which is
 * never routed, so that SocketPermission and URL.equals can still compare hosts.
 */
@Patch(Inet4AddressImpl.class)
final class Inet4AddressImplPatch {
    private static final int FIRST_ADDRESS = 0xf0000001;
    private static final int LOOPBACK = 0x7f000001;
    private static final List<String> NAMES = new ArrayList<>();
    private static final Map<String, Integer> NUMBERS = new HashMap<>();

    @Replace
    public String getLocalHostName() {
        return "localhost";
    }

    @Replace
    public InetAddress[] lookupAllHostAddr(String host) {
        String name = host.toLowerCase(Locale.ROOT);
        if (name.equals("localhost")) {
            return new InetAddress[] {new Inet4Address(host, LOOPBACK)};
        }
        synchronized (NAMES) {
            if (NUMBERS.putIfAbsent(name, NAMES.size()) == null) {
                NAMES.add(name);
            }
            return new InetAddress[] {new Inet4Address(host, FIRST_ADDRESS + NUMBERS.get(name))};
        }
    }

    @Replace
    public String getHostByAddr(byte[] bytes) throws UnknownHostException {
        int address = bytes.length == Integer.BYTES ? ByteBuffer.wrap(bytes).getInt() : 0;
        if (address == LOOPBACK) {
            return "localhost";
        }
        synchronized (NAMES) {
            if (Integer.compareUnsigned(address - FIRST_ADDRESS, NAMES.size()) < 0) {
                return NAMES.get(address - FIRST_ADDRESS);
            }
        }
        throw new UnknownHostException();
    }

    @Replace
    private boolean isReachable0(byte[] address, int timeout, byte[] interfaceAddress, int timeToLive) {
        throw Denial.ofSocket("a socket to see whether a host answers");
    }
}
