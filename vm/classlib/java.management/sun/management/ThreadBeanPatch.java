package sun.management;

import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A thread's processor time is the length of its turns, and all of it counts as user time. */
@Patch(ThreadImpl.class)
final class ThreadBeanPatch {
    @Alias private static native Thread[] getThreads();

    @Replace
    private static void getThreadInfo1(long[] ids, int maxDepth, ThreadInfo[] result) {
        ThreadInfo[] infos = dumpThreads0(ids, false, false, maxDepth < 0 ? Integer.MAX_VALUE : maxDepth);
        System.arraycopy(infos, 0, result, 0, infos.length);
    }

    /** With no ids, this describes every thread. */
    @Replace
    private static ThreadInfo[] dumpThreads0(long[] ids, boolean monitors, boolean synchronizers, int maxDepth) {
        ThreadInfo[] infos = ThreadSnapshot.describe(
                ids != null ? threadsWith(ids) : getThreads(), monitors, synchronizers, maxDepth);
        return ids != null ? infos : Arrays.stream(infos).filter(info -> info != null).toArray(ThreadInfo[] ::new);
    }

    /** The id 0 means the current thread. */
    @Replace
    private static long getThreadTotalCpuTime0(long id) {
        return timeOf(id == 0 ? Thread.currentThread() : threadsWith(id)[0]);
    }

    @Replace
    private static void getThreadTotalCpuTime1(long[] ids, long[] result) {
        Thread[] threads = threadsWith(ids);
        Arrays.setAll(result, index -> timeOf(threads[index]));
    }

    @Replace
    private static long getThreadUserCpuTime0(long id) {
        return getThreadTotalCpuTime0(id);
    }

    @Replace
    private static void getThreadUserCpuTime1(long[] ids, long[] result) {
        getThreadTotalCpuTime1(ids, result);
    }

    /** Turns are always timed. The bean itself withholds the figures while this is off. */
    @Replace
    private static void setThreadCpuTimeEnabled0(boolean enable) {}

    private static Thread[] threadsWith(long... ids) {
        Map<Long, Thread> byId = new HashMap<>();
        for (Thread thread : getThreads()) {
            byId.put(thread.getId(), thread);
        }
        return Arrays.stream(ids).mapToObj(byId::get).toArray(Thread[] ::new);
    }

    private static long timeOf(Thread thread) {
        return thread != null ? runNanos(thread) : -1;
    }

    private static native long runNanos(Thread thread);
}
