package sun.nio.ch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.Pipe;
import java.nio.channels.spi.SelectorProvider;
import java.util.Arrays;
import java.util.Objects;

/** A pipe between a program's own threads. Its monitor guards the buffer, and wakes whoever waits for a change. */
final class MemoryPipe extends Pipe {
    // As on Linux.
    private static final int CAPACITY = 64 << 10;

    // Between operations it is ready to be written to.
    private final ByteBuffer buffer = ByteBuffer.allocate(CAPACITY);
    private final Source source;
    private final Sink sink;

    MemoryPipe(SelectorProvider provider) {
        source = new Source(provider);
        sink = new Sink(provider);
    }

    @Override
    public SourceChannel source() {
        return source;
    }

    @Override
    public SinkChannel sink() {
        return sink;
    }

    private static int transfer(ByteBuffer from, ByteBuffer to) {
        int count = Math.min(from.remaining(), to.remaining());
        to.put(from.slice(from.position(), count));
        from.position(from.position() + count);
        return count;
    }

    private static ByteBuffer[] range(ByteBuffer[] buffers, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, buffers.length);
        return Arrays.copyOfRange(buffers, offset, offset + length);
    }

    /** False after an interrupt, which closes the channel. */
    private boolean awaitChange() {
        try {
            wait();
            return true;
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void announceChange() {
        notifyAll();
    }

    private synchronized long take(ByteBuffer[] targets) {
        if (Arrays.stream(targets).noneMatch(ByteBuffer::hasRemaining)) {
            return 0;
        }
        while (buffer.position() == 0) {
            if (!sink.isOpen()) {
                return IOStatus.EOF;
            }
            if (!source.isOpen() || !source.isBlocking() || !awaitChange()) {
                return 0;
            }
        }
        long count = 0;
        buffer.flip();
        try {
            for (ByteBuffer target : targets) {
                count += transfer(buffer, target);
            }
        } finally {
            buffer.compact();
        }
        notifyAll();
        return count;
    }

    private synchronized long put(ByteBuffer[] sources) throws IOException {
        long count = 0;
        for (ByteBuffer bytes : sources) {
            while (bytes.hasRemaining()) {
                if (!source.isOpen()) {
                    throw new IOException("Broken pipe");
                }
                count += transfer(bytes, buffer);
                notifyAll();
                if (bytes.hasRemaining() && (!sink.isOpen() || !sink.isBlocking() || !awaitChange())) {
                    return count;
                }
            }
        }
        return count;
    }

    private final class Source extends SourceChannel {
        Source(SelectorProvider provider) {
            super(provider);
        }

        @Override
        public int read(ByteBuffer target) throws IOException {
            return (int) read(new ByteBuffer[] {target});
        }

        @Override
        public long read(ByteBuffer[] targets, int offset, int length) throws IOException {
            return read(range(targets, offset, length));
        }

        @Override
        public long read(ByteBuffer[] targets) throws IOException {
            if (!isOpen()) {
                throw new ClosedChannelException();
            }
            if (Arrays.stream(targets).anyMatch(ByteBuffer::isReadOnly)) {
                throw new IllegalArgumentException("Read-only buffer");
            }
            long count = 0;
            try {
                begin();
                count = take(targets);
                return count;
            } finally {
                end(count > 0);
            }
        }

        @Override
        protected void implCloseSelectableChannel() {
            announceChange();
        }

        @Override
        protected void implConfigureBlocking(boolean blocking) {}
    }

    private final class Sink extends SinkChannel {
        // Keeps the bytes of one write together while it waits for room.
        private final Object writeLock = new Object();

        Sink(SelectorProvider provider) {
            super(provider);
        }

        @Override
        public int write(ByteBuffer bytes) throws IOException {
            return (int) write(new ByteBuffer[] {bytes});
        }

        @Override
        public long write(ByteBuffer[] sources, int offset, int length) throws IOException {
            return write(range(sources, offset, length));
        }

        @Override
        public long write(ByteBuffer[] sources) throws IOException {
            synchronized (writeLock) {
                if (!isOpen()) {
                    throw new ClosedChannelException();
                }
                long count = 0;
                try {
                    begin();
                    count = put(sources);
                    return count;
                } finally {
                    end(count > 0);
                }
            }
        }

        @Override
        protected void implCloseSelectableChannel() {
            announceChange();
        }

        @Override
        protected void implConfigureBlocking(boolean blocking) {}
    }
}
