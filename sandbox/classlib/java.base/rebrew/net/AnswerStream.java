package rebrew.net;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.util.Objects;
import jdk.internal.ref.CleanerFactory;
import rebrew.host.Descriptors;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;

/** The answer to a request, as it arrives. It lets go of the request at its end, or once nothing refers to it. */
final class AnswerStream extends InputStream {
    private final int descriptor;
    private final URL url;
    private final int timeoutMillis;
    private final Cleaner.Cleanable release;
    private volatile boolean isOver;

    private record Release(int descriptor) implements Runnable {
        @Override
        public void run() {
            SystemCalls.close(descriptor);
        }
    }

    AnswerStream(int descriptor, URL url, int timeoutMillis) {
        this.descriptor = descriptor;
        this.url = url;
        this.timeoutMillis = timeoutMillis;
        release = CleanerFactory.cleaner().register(this, new Release(descriptor));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (isOver) {
            return -1;
        }
        double deadline = timeoutMillis == 0 ? SystemCalls.NO_DEADLINE : SystemCalls.now() + timeoutMillis;
        int count = SystemCalls.read(
                descriptor, Objects.requireNonNull(bytes), offset, length, SystemCalls.CURRENT_POSITION, deadline);
        if (count == Fault.WOULD_BLOCK) {
            throw new SocketTimeoutException("Read timed out");
        }
        if (count < 0) {
            throw new IOException("The connection to " + url + " ended before the whole answer had arrived");
        }
        if (count == 0 && length > 0) {
            close();
            return -1;
        }
        return count;
    }

    @Override
    public int available() throws IOException {
        return isOver ? 0 : (int) Descriptors.status(descriptor).size();
    }

    @Override
    public void close() {
        isOver = true;
        release.clean();
    }
}
