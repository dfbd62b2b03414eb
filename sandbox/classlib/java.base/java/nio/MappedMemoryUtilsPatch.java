package java.nio;

import java.io.FileDescriptor;
import java.io.IOException;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A mapping is a copy of its file, so all of it is always loaded. */
@Patch(MappedMemoryUtils.class)
final class MappedMemoryUtilsPatch {
    @Replace
    private static boolean isLoaded0(long address, long length, long pages) {
        return true;
    }

    @Replace
    private static void load0(long address, long length) {}

    @Replace
    private static void unload0(long address, long length) {}

    @Replace
    private static void force0(FileDescriptor file, long address, long length) throws IOException {
        Fault.check(SystemCalls.force(address));
    }
}
