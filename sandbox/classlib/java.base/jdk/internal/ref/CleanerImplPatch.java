package jdk.internal.ref;

import java.lang.ref.Cleaner;
import java.lang.ref.ReferenceQueue;
import jdk.internal.misc.InnocuousThread;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(CleanerImpl.class)
final class CleanerImplPatch {
    private static final long POLL_MILLIS = 60_000;

    @Alias PhantomCleanable<?> phantomCleanableList;
    @Alias ReferenceQueue<Object> queue;

    /**
     * The original wakes every minute to see whether its work is over, so no program would ever count as deadlocked.
     * The work cannot be over while the Cleaner itself is reachable, so until then this waits with no timeout.
     */
    @Replace
    public void run() {
        long timeout = 0;
        while (!phantomCleanableList.isListEmpty()) {
            if (Thread.currentThread() instanceof InnocuousThread thread) {
                thread.eraseThreadLocals();
            }
            try {
                if (queue.remove(timeout) instanceof Cleaner.Cleanable next) {
                    timeout = next instanceof CleanerImpl.CleanerCleanable ? POLL_MILLIS : timeout;
                    next.clean();
                }
            } catch (Throwable ignored) {
                // Cleaner's contract: a cleaning action's exception affects nothing else.
            }
        }
    }
}
