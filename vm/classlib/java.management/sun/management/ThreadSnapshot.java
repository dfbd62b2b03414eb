package sun.management;

import java.lang.management.ThreadInfo;
import java.lang.reflect.Constructor;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A thread at one moment. The VM fills in the fields. */
final class ThreadSnapshot {
    private static final int SUSPENDED_FLAG = 0x100000;
    private static final long NOT_TIMED = -1;

    @SuppressWarnings("removal")
    private static final Constructor<ThreadInfo> CONSTRUCTOR =
            AccessController.doPrivileged((PrivilegedAction<Constructor<ThreadInfo>>) ThreadSnapshot::findConstructor);

    private int state;
    private boolean suspended;
    private Object lock;
    private Thread lockOwner;
    private long blockedCount;
    private long waitedCount;
    private Throwable stack;
    private Object[] monitors = {};
    private int[] monitorDepths = {};

    private ThreadSnapshot() {}

    /** Gives null for a thread that is null or not alive. */
    static ThreadInfo[] describe(Thread[] threads, boolean withMonitors, boolean withSynchronizers, int maxDepth) {
        // Every thread is observed before the slow part, so that the picture is of one moment as nearly as it can be.
        ThreadSnapshot[] snapshots = new ThreadSnapshot[threads.length];
        for (int index = 0; index < threads.length; index++) {
            ThreadSnapshot snapshot = new ThreadSnapshot();
            if (threads[index] != null && snapshot.observe(threads[index], withMonitors)) {
                snapshots[index] = snapshot;
            }
        }
        Object[] owned = withSynchronizers ? ownedSynchronizers() : new Object[0];
        ThreadInfo[] infos = new ThreadInfo[threads.length];
        for (int index = 0; index < threads.length; index++) {
            infos[index] = snapshots[index] != null ? snapshots[index].toInfo(threads[index], owned, maxDepth) : null;
        }
        return infos;
    }

    private ThreadInfo toInfo(Thread thread, Object[] owned, int maxDepth) {
        StackTraceElement[] whole = maxDepth > 0 ? stack.getStackTrace() : new StackTraceElement[0];
        StackTraceElement[] trace = Arrays.copyOf(whole, Math.min(whole.length, maxDepth));
        int shown = (int) Arrays.stream(monitorDepths).filter(depth -> depth < trace.length).count();
        Object[] synchronizers = IntStream.range(0, owned.length / 2)
                                         .filter(pair -> owned[2 * pair + 1] == thread)
                                         .mapToObj(pair -> owned[2 * pair])
                                         .toArray();
        try {
            return CONSTRUCTOR.newInstance(thread, state | (suspended ? SUSPENDED_FLAG : 0), lock, lockOwner,
                    blockedCount, NOT_TIMED, waitedCount, NOT_TIMED, trace, Arrays.copyOf(monitors, shown),
                    monitorDepths, synchronizers);
        } catch (ReflectiveOperationException failure) {
            throw new InternalError(failure);
        }
    }

    private static Constructor<ThreadInfo> findConstructor() {
        try {
            Constructor<ThreadInfo> constructor = ThreadInfo.class.getDeclaredConstructor(Thread.class, int.class,
                    Object.class, Thread.class, long.class, long.class, long.class, long.class,
                    StackTraceElement[].class, Object[].class, int[].class, Object[].class);
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException failure) {
            throw new InternalError(failure);
        }
    }

    /** Says whether the thread is alive. */
    private native boolean observe(Thread thread, boolean withMonitors);

    /** Each synchronizer that has an owner, followed by that owner. */
    private static native Object[] ownedSynchronizers();
}
