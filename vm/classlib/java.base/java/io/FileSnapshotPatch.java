package java.io;

import jdk.internal.misc.Unsafe;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(File.class)
final class FileSnapshotPatch {
    @Alias private static FileSystem fs;

    private static void vm$resume() {
        Unsafe unsafe = Unsafe.getUnsafe();
        unsafe.putReference(
                fs, unsafe.objectFieldOffset(UnixFileSystem.class, "userDir"), System.getProperty("user.dir"));
    }
}
