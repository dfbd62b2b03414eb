// gc-stress: 500
import java.util.ArrayDeque;
import java.util.concurrent.CountDownLatch;

/** Mutual exclusion, wait and notify, and what happens to a lock's hash, depth and owner. */
public class Monitors {
    static int counter;

    public static void main(String[] arguments) throws Exception {
        excludes();
        handsOver();
        keepsHashAndDepth();
        refusesStrangers();
        starvesNobody();
    }

    static void excludes() throws Exception {
        Object lock = new Object();
        Thread[] threads = new Thread[4];
        for (int index = 0; index < threads.length; index++) {
            threads[index] = new Thread(() -> {
                for (int turn = 0; turn < 20_000; turn++) {
                    synchronized (lock) {
                        int before = counter;
                        if (turn % 1000 == 0) {
                            Thread.yield();
                        }
                        counter = before + 1;
                    }
                }
            });
            threads[index].start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(counter);
    }

    static void handsOver() throws Exception {
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        Thread producer = new Thread(() -> {
            for (int item = 1; item <= 2000; item++) {
                synchronized (queue) {
                    while (queue.size() == 3) {
                        await(queue);
                    }
                    queue.add(item);
                    queue.notifyAll();
                }
            }
        });
        producer.start();
        long sum = 0;
        for (int count = 0; count < 2000; count++) {
            synchronized (queue) {
                while (queue.isEmpty()) {
                    await(queue);
                }
                sum = sum * 31 + queue.remove();
                queue.notify();
            }
        }
        System.out.println(sum);
    }

    static void keepsHashAndDepth() throws Exception {
        Object lock = new Object();
        int hash = nest(lock, 3000);
        System.gc();
        System.out.println((hash == lock.hashCode()) + " " + Thread.holdsLock(lock));
    }

    static int nest(Object lock, int depth) throws Exception {
        synchronized (lock) {
            if (depth > 0) {
                return nest(lock, depth - 1);
            }
            lock.wait(1);
            System.gc();
            return lock.hashCode();
        }
    }

    static synchronized void fail() {
        throw new IllegalStateException();
    }

    static void refusesStrangers() throws Exception {
        try {
            new Object().notify();
        } catch (IllegalMonitorStateException expected) {
            System.out.println(expected);
        }
        try {
            fail();
        } catch (IllegalStateException expected) {
            System.out.println(Thread.holdsLock(Monitors.class));
        }
    }

    static volatile boolean done;

    static void starvesNobody() throws Exception {
        Object lock = new Object();
        CountDownLatch running = new CountDownLatch(1);
        Thread greedy = new Thread(() -> {
            while (!done) {
                synchronized (lock) {
                    running.countDown();
                    for (int turn = 0; turn < 10_000; turn++) {
                        counter++;
                    }
                }
            }
        });
        greedy.start();
        running.await();
        synchronized (lock) {
            done = true;
        }
        greedy.join();
        System.out.println("had a turn");
    }

    static void await(Object lock) {
        try {
            lock.wait();
        } catch (InterruptedException interruption) {
            throw new AssertionError(interruption);
        }
    }
}
