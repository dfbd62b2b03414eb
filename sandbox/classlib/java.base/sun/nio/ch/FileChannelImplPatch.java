package sun.nio.ch;

import java.io.FileDescriptor;
import java.io.IOException;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileChannelImpl.class)
final class FileChannelImplPatch {
    @Alias private FileDescriptor fd;

    /** Gives the granularity of mappings. */
    @Replace
    private static long initIDs() {
        return 4096;
    }

    @Replace
    private static int maxDirectTransferSize0() {
        return Integer.MAX_VALUE;
    }

    @Replace
    private long transferTo0(FileDescriptor source, long position, long count, FileDescriptor target) {
        return IOStatus.UNSUPPORTED;
    }

    @Replace
    private long map0(int mode, long position, long size, boolean isSync) throws IOException {
        long address = isSync ? Fault.NOT_SUPPORTED : SystemCalls.map(IOUtil.fdVal(fd), mode, position, size);
        if (address == Fault.NO_SPACE) {
            throw new OutOfMemoryError("Map failed");
        }
        return Fault.check(address);
    }

    @Replace
    private static int unmap0(long address, long size) {
        return SystemCalls.unmap(address);
    }
}
