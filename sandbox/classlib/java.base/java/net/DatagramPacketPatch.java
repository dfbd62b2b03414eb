package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(DatagramPacket.class)
final class DatagramPacketPatch {
    @Replace
    private static void init() {}
}
