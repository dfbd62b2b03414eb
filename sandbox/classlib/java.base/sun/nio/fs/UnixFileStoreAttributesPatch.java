package sun.nio.fs;

import rebrew.host.SystemCalls;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(UnixFileStoreAttributes.class)
final class UnixFileStoreAttributesPatch {
    @Alias private long f_frsize, f_blocks, f_bfree, f_bavail;

    /** Describes the quota of the private files, which is counted in bytes. */
    static void fill(Object attributes) {
        UnixFileStoreAttributesPatch self = (UnixFileStoreAttributesPatch) attributes;
        self.f_frsize = 1;
        self.f_blocks = SystemCalls.totalSpace();
        self.f_bfree = self.f_bavail = SystemCalls.freeSpace();
    }
}
