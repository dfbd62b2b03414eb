package bench;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;

/** A pipeline of three threads, joined by a monitor's wait and notify and by a blocking queue. */
final class HandOffs implements Workload {
    private static final int ITEMS = 30_000;

    private static final class Ring {
        private final int[] items = new int[16];
        private int written;
        private int taken;

        synchronized void put(int item) throws InterruptedException {
            while (written - taken == items.length) {
                wait();
            }
            items[written++ % items.length] = item;
            notifyAll();
        }

        synchronized int take() throws InterruptedException {
            while (written == taken) {
                wait();
            }
            notifyAll();
            return items[taken++ % items.length];
        }
    }

    @Override
    public long run() throws InterruptedException {
        Ring ring = new Ring();
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(16);
        new Thread(new FutureTask<>(() -> {
            for (int item = 0; item < ITEMS; item++) {
                ring.put(item);
            }
            return null;
        })).start();
        new Thread(new FutureTask<>(() -> {
            for (int item = 0; item < ITEMS; item++) {
                queue.put(ring.take() * 7);
            }
            return null;
        })).start();
        long sum = 0;
        for (int item = 0; item < ITEMS; item++) {
            sum = sum * 3 + queue.take();
        }
        return sum;
    }
}
