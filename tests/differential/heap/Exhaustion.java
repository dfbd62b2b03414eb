// options: -Xmx24m
import java.util.ArrayList;
import java.util.List;

/** A program recovers from running out of heap or stack, again and again. */
public class Exhaustion {
    record Link(Link next, long payload) {}

    static int depth;

    public static void main(String[] arguments) throws Exception {
        for (int round = 0; round < 2; round++) {
            attempt(() -> {
                for (Link chain = null;;) {
                    chain = new Link(chain, 1);
                }
            });
            attempt(() -> {
                for (List<int[]> held = new ArrayList<>();;) {
                    held.add(new int[100_000]);
                }
            });
            attempt(() -> {
                for (Object[] chain = new Object[100];;) {
                    Object[] next = chain.clone();
                    next[0] = chain;
                    chain = next;
                }
            });
            attempt(() -> System.out.println(new long[1 << 30].length));
            attempt(() -> System.out.println(new int[10_000][10_000].length));
            attempt(() -> System.out.println(new byte[Integer.MAX_VALUE].length));
            depth = 0;
            attempt(() -> descend(new int[1]));
            System.out.println(depth > 10_000);
        }
        Object lock = new Object();
        attempt(() -> descendLocked(lock));
        System.out.println(Thread.holdsLock(lock));
    }

    static int descend(int[] garbage) {
        depth++;
        return descend(new int[2]) + garbage.length;
    }

    static void descendLocked(Object lock) {
        synchronized (lock) {
            descendLocked(lock);
        }
    }

    static void attempt(Runnable body) {
        try {
            body.run();
        } catch (OutOfMemoryError | StackOverflowError exhausted) {
            System.out.println(exhausted.getClass());
        }
    }
}
