package java.io;

import static java.io.FileDescriptorPatch.numberOf;

import rebrew.host.Descriptors;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(RandomAccessFile.class)
final class RandomAccessFilePatch {
    @Alias private FileDescriptor fd;
    @Alias private boolean rw;

    @Replace
    private void open0(String name, int mode) throws FileNotFoundException {
        fd.set(Descriptors.open(name, SystemCalls.READ | (rw ? SystemCalls.WRITE | SystemCalls.CREATE : 0)));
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
    private void write0(int value) throws IOException {
        Descriptors.write(numberOf(fd), new byte[] {(byte) value}, 0, 1);
    }

    @Replace
    private void writeBytes(byte[] bytes, int offset, int length) throws IOException {
        Descriptors.write(numberOf(fd), bytes, offset, length);
    }

    @Replace
    public long getFilePointer() throws IOException {
        return Descriptors.position(numberOf(fd));
    }

    @Replace
    private void seek0(long position) throws IOException {
        Descriptors.seek(numberOf(fd), position);
    }

    @Replace
    public long length() throws IOException {
        return Descriptors.length(numberOf(fd));
    }

    @Replace
    public void setLength(long length) throws IOException {
        int descriptor = numberOf(fd);
        long position = Descriptors.position(descriptor);
        Fault.check(SystemCalls.resize(descriptor, length));
        Descriptors.seek(descriptor, Math.min(position, length));
    }
}
