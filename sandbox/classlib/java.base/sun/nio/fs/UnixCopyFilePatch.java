package sun.nio.fs;

import java.io.IOException;
import jdk.internal.misc.Unsafe;
import rebrew.host.Descriptors;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(UnixCopyFile.class)
final class UnixCopyFilePatch {
    @Replace
    static void transfer(int target, int source, long cancelledAddress) throws UnixException {
        byte[] buffer = new byte[65536];
        try {
            for (int count; (count = Descriptors.read(source, buffer, 0, buffer.length)) > 0;) {
                if (cancelledAddress != 0 && Unsafe.getUnsafe().getIntVolatile(null, cancelledAddress) != 0) {
                    throw new UnixException("Operation canceled");
                }
                Descriptors.write(target, buffer, 0, count);
            }
        } catch (IOException e) {
            throw new UnixException(e.getMessage());
        }
    }
}
