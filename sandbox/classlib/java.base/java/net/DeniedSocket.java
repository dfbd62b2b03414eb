package java.net;

import java.io.InputStream;
import java.io.OutputStream;
import rebrew.host.Denial;
import sun.net.PlatformSocketImpl;

/** A socket that can be made and closed, and is denied once it says where it would connect or listen. */
final class DeniedSocket extends SocketImpl implements PlatformSocketImpl {
    @Override
    protected void create(boolean isStream) {}

    @Override
    protected void close() {}

    @Override
    protected void connect(String host, int port) {
        throw Denial.ofSocket("a socket to " + host + ":" + port);
    }

    @Override
    protected void connect(InetAddress address, int port) {
        connect(new InetSocketAddress(address, port), 0);
    }

    @Override
    protected void connect(SocketAddress address, int timeout) {
        InetSocketAddress target = (InetSocketAddress) address;
        connect(target.getHostString(), target.getPort());
    }

    @Override
    protected void bind(InetAddress address, int port) {
        throw Denial.ofSocket("a socket on port " + port);
    }

    @Override
    protected void listen(int backlog) throws SocketException {
        throw notConnected();
    }

    @Override
    protected void accept(SocketImpl accepted) throws SocketException {
        throw notConnected();
    }

    @Override
    protected InputStream getInputStream() throws SocketException {
        throw notConnected();
    }

    @Override
    protected OutputStream getOutputStream() throws SocketException {
        throw notConnected();
    }

    @Override
    protected int available() throws SocketException {
        throw notConnected();
    }

    @Override
    protected void sendUrgentData(int data) throws SocketException {
        throw notConnected();
    }

    /** Options are commonly set before connecting, which gives the more telling denial. */
    @Override
    public void setOption(int option, Object value) {}

    @Override
    public Object getOption(int option) throws SocketException {
        throw notConnected();
    }

    private static SocketException notConnected() {
        return new SocketException("Socket is not connected");
    }
}
