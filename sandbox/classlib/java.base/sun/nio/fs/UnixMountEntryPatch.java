package sun.nio.fs;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(UnixMountEntry.class)
final class UnixMountEntryPatch {
    @Alias private byte[] name, dir, fstype, opts;

    /** The sandbox appears as one file store. */
    static UnixMountEntry root() {
        Object entry = new UnixMountEntry();
        UnixMountEntryPatch self = (UnixMountEntryPatch) entry;
        self.name = self.fstype = Util.toBytes("rebrew");
        self.dir = Util.toBytes("/");
        self.opts = Util.toBytes("rw");
        return (UnixMountEntry) entry;
    }
}
