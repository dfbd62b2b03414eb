package java.io;

import java.nio.file.Path;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(FilePermission.class)
final class FilePermissionSnapshotPatch {
    @Alias private static java.nio.file.FileSystem builtInFS;
    @Alias private static Path here;

    private static void vm$resume() {
        here = builtInFS.getPath(System.getProperty("user.dir"));
    }
}
