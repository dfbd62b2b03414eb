package java.net;

import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.net.PlatformSocketImpl;

@Patch(SocketImpl.class)
final class SocketImplPatch {
    @Replace
    @SuppressWarnings("unchecked")
    static <S extends SocketImpl & PlatformSocketImpl> S createPlatformSocketImpl(boolean isServer) {
        return (S) new DeniedSocket();
    }
}
