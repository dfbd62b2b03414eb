package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(Inet4Address.class)
final class Inet4AddressPatch {
    @Replace
    private static void init() {}
}
