package java.io;

import rebrew.host.Fault;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileCleanable.class)
final class FileCleanablePatch {
    @Replace
    private static void cleanupClose0(int descriptor, long handle) throws IOException {
        if (descriptor != -1) {
            Fault.check(SystemCalls.close(descriptor));
        }
    }
}
