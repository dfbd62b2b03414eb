// gc-stress: 1000
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

/** java.util.concurrent on green threads. */
public class Concurrency {
    public static void main(String[] arguments) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Map<Integer, LongAdder> counts = new ConcurrentHashMap<>();
        CyclicBarrier barrier = new CyclicBarrier(4, () -> System.out.println(new TreeMap<>(counts)));
        List<Future<Integer>> workers =
                IntStream.range(0, 4)
                        .mapToObj(worker -> pool.submit(() -> {
                            for (int round = 0; round < 3; round++) {
                                for (int item = 0; item < 2000; item++) {
                                    counts.computeIfAbsent(item * worker % 7, key -> new LongAdder()).increment();
                                }
                                barrier.await();
                            }
                            return worker;
                        }))
                        .toList();
        for (Future<Integer> worker : workers) {
            System.out.println(worker.get());
        }
        System.out.println(CompletableFuture.supplyAsync(() -> 6, pool)
                        .thenCombineAsync(CompletableFuture.completedFuture(7), Math::multiplyExact)
                        .get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(10, TimeUnit.SECONDS));
        System.out.println(new ArrayBlockingQueue<String>(1).poll(5, TimeUnit.MILLISECONDS));
        System.out.println(IntStream.range(0, 50_000).parallel().mapToLong(value -> (long) value * value).sum());
    }
}
