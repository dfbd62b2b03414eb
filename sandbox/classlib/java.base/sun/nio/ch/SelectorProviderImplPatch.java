package sun.nio.ch;

import java.net.ProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;
import rebrew.host.Denial;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(SelectorProviderImpl.class)
final class SelectorProviderImplPatch {
    @Replace
    public Pipe openPipe() {
        return new MemoryPipe((SelectorProvider) (Object) this);
    }

    @Replace
    public DatagramChannel openDatagramChannel() {
        throw Denial.ofSocket("a datagram socket");
    }

    @Replace
    public DatagramChannel openDatagramChannel(ProtocolFamily family) {
        throw Denial.ofSocket("a datagram socket");
    }

    @Replace
    public DatagramChannel openUninterruptibleDatagramChannel() {
        throw Denial.ofSocket("a datagram socket");
    }

    @Replace
    public SocketChannel openSocketChannel() {
        throw Denial.ofSocket("a socket channel");
    }

    @Replace
    public SocketChannel openSocketChannel(ProtocolFamily family) {
        throw Denial.ofSocket("a socket channel");
    }

    @Replace
    public ServerSocketChannel openServerSocketChannel() {
        throw Denial.ofSocket("a server socket channel");
    }

    @Replace
    public ServerSocketChannel openServerSocketChannel(ProtocolFamily family) {
        throw Denial.ofSocket("a server socket channel");
    }
}
