package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(Inet6Address.class)
final class Inet6AddressPatch {
    @Replace
    private static void init() {}
}
