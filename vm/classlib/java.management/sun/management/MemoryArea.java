package sun.management;

import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

/** The two pools that programs see, each with its one manager. Neither has thresholds. */
enum MemoryArea {
    HEAP("Java Heap", new GarbageCollectorImpl("Generational Collector")),
    CLASSES("Metaspace", new MemoryManagerImpl("Metaspace Manager"));

    private static final long UNSUPPORTED = -1;

    final MemoryPoolMXBean pool;
    final MemoryManagerMXBean manager;

    MemoryArea(String poolName, MemoryManagerMXBean manager) {
        this.manager = manager;
        pool = new MemoryPoolImpl(poolName, manager instanceof GarbageCollectorImpl, UNSUPPORTED, UNSUPPORTED);
    }

    /** The area of a pool or a manager. */
    static MemoryArea of(Object bean) {
        return bean == HEAP.pool || bean == HEAP.manager ? HEAP : CLASSES;
    }

    MemoryUsage usage() {
        return usageOf(usedBytes(this == HEAP));
    }

    MemoryUsage peakUsage() {
        return usageOf(peakBytes(this == HEAP));
    }

    MemoryUsage usageAfterCollection() {
        return this == HEAP ? usageOf(heapBytesAfterCollection()) : null;
    }

    void resetPeak() {
        resetPeak(this == HEAP);
    }

    private MemoryUsage usageOf(long bytes) {
        // The VM's own small objects and classes may go past a limit.
        long limit = limitBytes(this == HEAP);
        long used = Math.min(bytes, limit);
        return new MemoryUsage(
                0, used, this == HEAP ? Math.max(used, Runtime.getRuntime().totalMemory()) : used, limit);
    }

    private static native long usedBytes(boolean ofHeap);

    private static native long peakBytes(boolean ofHeap);

    private static native long limitBytes(boolean ofHeap);

    private static native long heapBytesAfterCollection();

    private static native void resetPeak(boolean ofHeap);
}
