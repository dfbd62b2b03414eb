package java.io;

import rebrew.host.Fault;
import rebrew.host.FileStatus;
import rebrew.host.Paths;
import rebrew.host.PickedFiles;
import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileDescriptor.class)
final class FileDescriptorPatch {
    @Alias private int fd;

    /** For the streams of this package, which hold a FileDescriptor. */
    static int numberOf(Object descriptor) {
        return ((FileDescriptorPatch) descriptor).fd;
    }

    @Replace
    public void sync() throws SyncFailedException {
        if (!new FileStatus(fd).isRegularFile() || SystemCalls.sync(fd) < 0) {
            throw new SyncFailedException("sync failed");
        }
    }

    @Replace
    private static long getHandle(int descriptor) {
        return -1;
    }

    @Replace
    private static boolean getAppend(int descriptor) {
        return false;
    }

    @Replace
    private void close0() throws IOException {
        int descriptor = fd;
        if (descriptor == -1) {
            return;
        }
        PickedFiles.noteClosing(descriptor);
        fd = -1;
        Fault.check(SystemCalls.close(descriptor));
        // A standard stream's number must not pass to the next file that is opened.
        if (descriptor <= 2) {
            SystemCalls.open(Paths.encode("/dev/null"), SystemCalls.WRITE, 0);
        }
    }
}
