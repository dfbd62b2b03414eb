package rebrew.host;

import jdk.internal.vm.annotation.Hidden;
import sun.nio.cs.UTF_8;

/** The calls that take a path. They throw SecurityException for a denial, and give any other fault as their result. */
public final class Paths {
    private Paths() {}

    public static byte[] encode(String path) {
        return path.getBytes(UTF_8.INSTANCE);
    }

    public static String decode(byte[] path) {
        return new String(path, UTF_8.INSTANCE);
    }

    @Hidden
    public static int open(byte[] path, int flags, int mode) {
        int result = SystemCalls.open(path, flags, mode);
        if (result == Fault.DENIED) {
            throw Denial.ofFile(path, (flags & SystemCalls.WRITE) != 0, (flags & SystemCalls.LIST) != 0);
        }
        if (result >= 0) {
            PickedFiles.noteOpening(result, path, (flags & SystemCalls.WRITE) != 0);
        }
        return result;
    }

    @Hidden
    public static int change(byte[] path, int change, long first, long second) {
        int result = SystemCalls.change(path, change, first, second);
        if (result == Fault.DENIED) {
            throw Denial.ofFile(path, true, false);
        }
        return result;
    }

    @Hidden
    public static int rename(byte[] path, byte[] target) {
        int result = SystemCalls.rename(path, target);
        if (result == Fault.DENIED) {
            throw Denial.ofFile(new FileStatus(path, false).exists() ? target : path, true, false);
        }
        if (result == 0) {
            PickedFiles.noteRenaming(target);
        }
        return result;
    }
}
