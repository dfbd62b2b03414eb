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
    @Alias private FileDescriptor fd;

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
        FileStatus status = Descriptors.status(numberOf(fd));
        long remaining = status.size() - (status.isRegularFile() ? Descriptors.position(numberOf(fd)) : 0);
        return (int) Math.max(0, Math.min(remaining, Integer.MAX_VALUE));
    }
}
