package sun.nio.fs;

import java.nio.file.WatchService;
import java.util.List;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(LinuxFileSystem.class)
final class LinuxFileSystemPatch {
    @Replace
    public WatchService newWatchService() {
        return new ScanningWatchService();
    }

    @Replace
    List<UnixMountEntry> getMountEntries(String table) {
        return List.of(UnixMountEntryPatch.root());
    }
}
