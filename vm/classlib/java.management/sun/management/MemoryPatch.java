package sun.management;

import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(MemoryImpl.class)
final class MemoryPatch {
    @Replace
    private static MemoryPoolMXBean[] getMemoryPools0() {
        return new MemoryPoolMXBean[] {MemoryArea.HEAP.pool, MemoryArea.CLASSES.pool};
    }

    @Replace
    private static MemoryManagerMXBean[] getMemoryManagers0() {
        return new MemoryManagerMXBean[] {MemoryArea.HEAP.manager, MemoryArea.CLASSES.manager};
    }

    @Replace
    private MemoryUsage getMemoryUsage0(boolean heap) {
        return (heap ? MemoryArea.HEAP : MemoryArea.CLASSES).usage();
    }
}
