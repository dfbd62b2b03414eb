package scale;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** Threads, stacks and exceptions. */
final class Control {
    private Control() {}

    /** They meet ten times. */
    static long threads(int count) throws InterruptedException {
        Callable<Integer> meet = new CyclicBarrier(count)::await;
        return Executors.newFixedThreadPool(count).invokeAll(Collections.nCopies(10 * count, meet)).size();
    }

    private static int descend(int depth, boolean throwing) {
        if (depth == 0 && throwing) {
            throw new IllegalStateException();
        }
        return depth == 0 ? 0 : 1 + descend(depth - 1, throwing);
    }

    static long recurse(int depth) throws InterruptedException, ExecutionException {
        FutureTask<Integer> task = new FutureTask<>(() -> descend(depth, false));
        new Thread(null, task, "deep", 1 << 28).start();
        return task.get();
    }

    static long exceptions(int count) {
        int[] depths = {3, 6, 9};
        long caught = 0;
        for (int number = 0; number < count; number++) {
            try {
                descend(depths[number % 4], true);
            } catch (IllegalStateException | ArrayIndexOutOfBoundsException expected) {
                caught++;
            }
        }
        return caught;
    }
}
