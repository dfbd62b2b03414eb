package sun.management;

import java.lang.management.MemoryPoolMXBean;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(MemoryManagerImpl.class)
final class MemoryManagerPatch {
    @Replace
    private MemoryPoolMXBean[] getMemoryPools0() {
        return new MemoryPoolMXBean[] {MemoryArea.of(this).pool};
    }
}
