package sun.nio.fs;

import jdk.internal.misc.Unsafe;
import rebrew.patch.Patch;

@Patch(DefaultFileSystemProvider.class)
final class FileSystemSnapshotPatch {
    private static void vm$resume() {
        Unsafe unsafe = Unsafe.getUnsafe();
        unsafe.putReference(DefaultFileSystemProvider.theFileSystem(),
                unsafe.objectFieldOffset(UnixFileSystem.class, "defaultDirectory"),
                Util.toBytes(UnixPath.normalizeAndCheck(System.getProperty("user.dir"))));
    }
}
