package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(InetAddress.class)
final class InetAddressPatch {
    @Replace
    private static void init() {}
}
