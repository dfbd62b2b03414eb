package java.io;

import static java.io.FileDescriptorPatch.numberOf;

import jdk.internal.access.SharedSecrets;
import rebrew.host.Descriptors;
import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileOutputStream.class)
final class FileOutputStreamPatch {
    @Alias private FileDescriptor fd;

    @Replace
    private void open0(String name, boolean append) throws FileNotFoundException {
        int flags = SystemCalls.WRITE | SystemCalls.CREATE | (append ? SystemCalls.APPEND : SystemCalls.TRUNCATE);
        fd.set(Descriptors.open(name, flags));
        SharedSecrets.getJavaIOFileDescriptorAccess().setAppend(fd, append);
    }

    @Replace
    private void write(int value, boolean append) throws IOException {
        Descriptors.write(numberOf(fd), new byte[] {(byte) value}, 0, 1);
    }

    @Replace
    private void writeBytes(byte[] bytes, int offset, int length, boolean append) throws IOException {
        Descriptors.write(numberOf(fd), bytes, offset, length);
    }
}
