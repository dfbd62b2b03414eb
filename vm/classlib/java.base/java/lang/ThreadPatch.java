package java.lang;

import jdk.internal.vm.annotation.Hidden;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A thread's beginning and end. */
@Patch(Thread.class)
final class ThreadPatch {
    @Alias private String name;
    @Alias private int priority;
    @Alias private ThreadGroup group;
    @Alias private long tid;
    @Alias private Object blockerLock;

    /** A java.security.PrivilegedCall. */
    private Object vm$privilegedCall;

    /** Set by a stop that comes before the start. */
    private Object vm$stillborn;

    /** The VM counts these for ThreadMXBean. */
    private double vm$runMillis;

    private long vm$blockedCount;
    private long vm$waitedCount;

    @Alias private native void exit();

    @Alias private native void dispatchUncaughtException(Throwable uncaught);

    @Alias private static native long nextThreadID();

    static ThreadPatch vm$current() {
        return (ThreadPatch) (Object) Thread.currentThread();
    }

    /** In place of a constructor, for the thread that has no parent. */
    void vm$constructMain(ThreadGroup mainGroup) {
        name = "main";
        priority = Thread.NORM_PRIORITY;
        group = mainGroup;
        tid = nextThreadID();
        blockerLock = new Object();
        mainGroup.addUnstarted();
    }

    @Hidden
    private void vm$run() {
        try {
            if (vm$stillborn == null) {
                ((Runnable) (Object) this).run();
            }
        } catch (Throwable uncaught) {
            vm$report(uncaught);
        } finally {
            vm$terminate();
        }
    }

    @Hidden
    void vm$report(Throwable uncaught) {
        try {
            dispatchUncaughtException(uncaught);
        } catch (Throwable second) {
            try {
                System.err.println();
                System.err.println("Exception: ".concat(second.getClass().getName())
                                .concat(" thrown from the UncaughtExceptionHandler in thread \"")
                                .concat(name)
                                .concat("\""));
            } catch (Throwable third) {
                // Nothing is left to report with.
            }
        }
    }

    @Hidden
    void vm$terminate() {
        try {
            exit();
        } catch (Throwable late) {
            // Such as a stop. The thread ends all the same.
        }
        synchronized (this) {
            vm$markTerminated();
            notifyAll();
        }
    }

    private static native void vm$markTerminated();

    private native Throwable vm$snapshot();

    @Replace
    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int index = 0; index < threads.length; index++) {
            Throwable snapshot = ((ThreadPatch) (Object) threads[index]).vm$snapshot();
            traces[index] = snapshot != null ? snapshot.getStackTrace() : null;
        }
        return traces;
    }

    /** Threads take equal turns, as they do on Linux. */
    @Replace
    private void setPriority0(int newPriority) {}

    /** There is no native thread to name or to signal. */
    @Replace
    private void setNativeName(String nativeName) {}

    @Replace
    private static void clearInterruptEvent() {}
}
