import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** The platform's beans see a deadlock, the locks in it, and the program's use of memory and time. */
public class Beans {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final CountDownLatch HOLDING = new CountDownLatch(1);

    static byte[] held;

    public static void main(String[] args) throws Exception {
        int before = THREADS.getThreadCount();
        System.out.println(Arrays.toString(THREADS.findDeadlockedThreads()));
        Thread second = start("second", Beans::lockThenEnter, Thread.State.WAITING);
        Thread first = start("first", Beans::enterThenLock, Thread.State.WAITING);
        HOLDING.countDown();
        while (second.getState() != Thread.State.BLOCKED)
            Thread.sleep(1);
        System.out.println(THREADS.findDeadlockedThreads().length + " " + THREADS.findMonitorDeadlockedThreads());
        System.out.println(THREADS.getThreadCount() - before + " " + (THREADS.getPeakThreadCount() >= before + 2));
        for (ThreadInfo info : THREADS.getThreadInfo(new long[] {first.getId(), second.getId()}, true, true)) {
            System.out.println(info.getThreadName() + " " + info.getThreadState() + " on "
                    + info.getLockInfo().getClassName() + " of " + info.getLockOwnerName() + ", having waited "
                    + info.getWaitedCount());
            for (MonitorInfo monitor : info.getLockedMonitors()) {
                System.out.println(
                        "  " + monitor.getClassName() + " at " + monitor.getLockedStackFrame().getMethodName());
            }
            for (LockInfo lock : info.getLockedSynchronizers())
                System.out.println("  " + lock.getClassName());
        }
        System.out.println(THREADS.getThreadInfo(1_000_000) + " " + THREADS.getThreadCpuTime(1_000_000));

        long start = THREADS.getCurrentThreadCpuTime();
        long collections = collections();
        System.gc();
        long used = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        held = new byte[8 << 20];
        MemoryUsage usage = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println((usage.getUsed() - used > held.length / 2) + " " + (collections() > collections));
        while (THREADS.getCurrentThreadCpuTime() == start)
            Thread.onSpinWait();
        System.out.println(THREADS.getCurrentThreadCpuTime() > start);
        System.out.println(ManagementFactory.getRuntimeMXBean().getStartTime() <= System.currentTimeMillis());
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 400);
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans()
                .stream()
                .mapToLong(bean -> bean.getCollectionCount())
                .sum();
    }

    static Thread start(String name, Runnable body, Thread.State awaited) throws InterruptedException {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != awaited)
            Thread.sleep(1);
        return thread;
    }

    static synchronized void enterThenLock() {
        synchronized ("text") {
            LOCK.lock();
        }
    }

    static void lockThenEnter() {
        LOCK.lock();
        try {
            HOLDING.await();
        } catch (InterruptedException interruption) {
            throw new AssertionError(interruption);
        }
        enterThenLock();
    }
}
