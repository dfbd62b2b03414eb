import java.util.Arrays;

/** Compiled frames give way to exceptions, stack overflow, collections and other threads. */
public class Unwinding {
    static final int HOT = 10_000;

    static int finished;

    static synchronized int thrower(int depth, int kind) {
        try {
            if (depth > 0)
                return thrower(depth - 1, kind) + 1;
            if (kind == 1)
                throw new IllegalStateException("one");
            if (kind == 2)
                throw new UnsupportedOperationException("two");
            return 10 / (3 - kind);
        } catch (IllegalStateException thrown) {
            if (depth < 2)
                throw thrown;
            return thrown.getStackTrace().length;
        } finally {
            finished++;
        }
    }

    static void exceptions() {
        long sum = 0;
        for (int turn = 0; turn < HOT; turn++) {
            try {
                sum += thrower(4, turn < HOT / 2 ? 0 : turn % 4);
            } catch (RuntimeException thrown) {
                sum += thrown.getClass().getName().length();
                if (turn == HOT - 2)
                    System.out.println(Arrays.toString(thrown.getStackTrace()));
            }
        }
        System.out.println(sum + " " + finished + " " + Thread.holdsLock(Unwinding.class));
    }

    static long depthOf(long depth, double wide, int limit) {
        return depth == limit ? 0 : 1 + depthOf(depth + 1, wide + 1, limit);
    }

    static void overflow() {
        for (int round = 0; round < 3; round++) {
            System.out.println(depthOf(0, 0, 6000));
            try {
                depthOf(0, 0, -1);
            } catch (StackOverflowError error) {
                System.out.println(error.getStackTrace()[0].getMethodName());
            }
        }
    }

    record Link(Link next, int[] data) {}

    static Link build(int depth) {
        int[] data = new int[50];
        data[49] = depth;
        return new Link(depth == 0 ? null : build(depth - 1), data);
    }

    static void collections() {
        long sum = 0;
        for (int round = 0; round < 60; round++) {
            for (Link link = build(2000); link != null; link = link.next())
                sum += link.data()[49] + link.data()[0];
        }
        System.out.println(sum);
    }

    static volatile boolean released;

    static int branching(int depth) {
        return released || depth == 0 ? 1 : branching(depth - 1) + branching(depth - 1);
    }

    static void preemption() throws InterruptedException {
        Runnable[] spinners = {()
                                       -> {while (!released){}},
                ()
                        -> branching(80),
                ()
                        -> {for (int outer = 0; !released; outer++){
                                for (int inner = 0; inner < 1_000_000; inner++) finished += inner ^ outer;
    }
}
,
}
;
Thread[] threads = new Thread[spinners.length];
for (int at = 0; at < threads.length; at++)
    (threads[at] = new Thread(spinners[at])).start();
Thread.sleep(100);
released = true;
for (Thread thread : threads)
    thread.join();
System.out.println("released");
}

public static void main(String[] args) throws InterruptedException {
    exceptions();
    overflow();
    collections();
    preemption();
}
}
