package sun.nio.fs;

import java.nio.file.WatchService;
import java.util.List;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(LinuxFileSystem.class)
final class LinuxFileSystemPatch {
    @Replace
    public WatchService newWatchService() {
        throw new UnsupportedOperationException("The sandbox's file system cannot be watched");
    }

    @Replace
    List<UnixMountEntry> getMountEntries(String table) {
        return List.of(UnixMountEntryPatch.root());
    }
}
