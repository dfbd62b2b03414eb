package java.io;

import static java.io.FileDescriptorPatch.numberOf;

import rebrew.host.Descriptors;
import rebrew.host.FileStatus;
import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileInputStream.class)
final class FileInputStreamPatch {
    private static final double PATIENCE_MILLIS = 20;

    @Alias private FileDescriptor fd;
    /** One more than the position at which {@code available} last waited. */
    private long vm$waitedAt;

    @Replace
    private void open0(String name) throws FileNotFoundException {
        fd.set(Descriptors.open(name, SystemCalls.READ));
    }

    @Replace
    private int read0() throws IOException {
        return Descriptors.readByte(numberOf(fd));
    }

    @Replace
    private int readBytes(byte[] bytes, int offset, int length) throws IOException {
        return Descriptors.read(numberOf(fd), bytes, offset, length);
    }

    @Replace
    private long length0() throws IOException {
        return Descriptors.length(numberOf(fd));
    }

    @Replace
    private long position0() throws IOException {
        return Descriptors.position(numberOf(fd));
    }

    @Replace
    private long skip0(long count) throws IOException {
        int descriptor = numberOf(fd);
        if (!Descriptors.status(descriptor).isRegularFile()) {
            byte[] discarded = new byte[(int) Math.max(0, Math.min(count, 8192))];
            return Math.max(0, Descriptors.read(descriptor, discarded, 0, discarded.length));
        }
        Descriptors.seek(descriptor, Descriptors.position(descriptor) + count);
        return count;
    }

    @Replace
    private int available0() throws IOException {
        int descriptor = numberOf(fd);
        long position = Descriptors.position(descriptor);
        FileStatus status = Descriptors.status(descriptor);
        // The host reads stdin only on demand, so what is already in its pipe takes a moment to show.
        if (descriptor == 0 && status.size() == 0 && vm$waitedAt != position + 1) {
            vm$waitedAt = position + 1;
            SystemCalls.read(descriptor, new byte[0], 0, 0, position, SystemCalls.now() + PATIENCE_MILLIS);
            status = Descriptors.status(descriptor);
        }
        long remaining = status.size() - (status.isRegularFile() ? position : 0);
        return (int) Math.max(0, Math.min(remaining, Integer.MAX_VALUE));
    }
}
