package sun.management;

import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryUsage;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(MemoryPoolImpl.class)
final class MemoryPoolPatch {
    @Replace
    private MemoryUsage getUsage0() {
        return MemoryArea.of(this).usage();
    }

    @Replace
    private MemoryUsage getPeakUsage0() {
        return MemoryArea.of(this).peakUsage();
    }

    @Replace
    private MemoryUsage getCollectionUsage0() {
        return MemoryArea.of(this).usageAfterCollection();
    }

    @Replace
    private void resetPeakUsage0() {
        MemoryArea.of(this).resetPeak();
    }

    @Replace
    private MemoryManagerMXBean[] getMemoryManagers0() {
        return new MemoryManagerMXBean[] {MemoryArea.of(this).manager};
    }
}
