package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(name = "java.net.InetAddressImplFactory")
final class InetAddressImplFactoryPatch {
    @Replace
    static InetAddressImpl create() {
        return new Inet4AddressImpl();
    }
}
