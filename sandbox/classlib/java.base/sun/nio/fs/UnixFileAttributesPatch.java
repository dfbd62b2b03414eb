package sun.nio.fs;

import rebrew.host.FileStatus;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(UnixFileAttributes.class)
final class UnixFileAttributesPatch {
    static final int OWNER = 1000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    @Alias private int st_mode, st_nlink, st_uid, st_gid;
    @Alias private long st_ino, st_dev, st_size;
    @Alias private long st_atime_sec, st_atime_nsec, st_mtime_sec, st_mtime_nsec, st_ctime_sec, st_ctime_nsec;

    static void fill(Object attributes, FileStatus status) {
        UnixFileAttributesPatch self = (UnixFileAttributesPatch) attributes;
        self.st_mode = status.mode();
        self.st_nlink = 1;
        self.st_uid = self.st_gid = OWNER;
        self.st_ino = status.identity();
        self.st_dev = 1;
        self.st_size = status.size();
        self.st_atime_sec = Math.floorDiv(status.accessedNanos(), NANOS_PER_SECOND);
        self.st_atime_nsec = Math.floorMod(status.accessedNanos(), NANOS_PER_SECOND);
        self.st_mtime_sec = self.st_ctime_sec = Math.floorDiv(status.modifiedNanos(), NANOS_PER_SECOND);
        self.st_mtime_nsec = self.st_ctime_nsec = Math.floorMod(status.modifiedNanos(), NANOS_PER_SECOND);
    }
}
