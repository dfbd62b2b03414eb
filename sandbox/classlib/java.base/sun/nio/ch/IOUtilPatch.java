package sun.nio.ch;

import java.io.FileDescriptor;
import jdk.internal.access.SharedSecrets;
import rebrew.host.Denial;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(IOUtil.class)
final class IOUtilPatch {
    @Replace
    public static int fdVal(FileDescriptor descriptor) {
        return SharedSecrets.getJavaIOFileDescriptorAccess().get(descriptor);
    }

    @Replace
    static void setfdVal(FileDescriptor descriptor, int number) {
        SharedSecrets.getJavaIOFileDescriptorAccess().set(descriptor, number);
    }

    @Replace
    static int iovMax() {
        return 1024;
    }

    @Replace
    static int fdLimit() {
        return 4096;
    }

    @Replace
    static long makePipe(boolean blocking) {
        throw Denial.ofSocket("a pipe");
    }
}
