import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Prints what depends on the order of its threads, on when the collector runs, and on identity hashes. */
public class Racer {
    private static volatile int shared;

    /** Its class is loaded in the middle of the race. */
    private static class Late {
        static int next() {
            return shared++;
        }
    }

    public static void main(String[] arguments) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        List<Future<String>> results = new ArrayList<>();
        for (int task = 0; task < 4; task++) {
            results.add(pool.submit(Racer::race));
        }
        for (Future<String> result : results) {
            System.out.println(result.get());
        }
        pool.shutdown();
        System.out.println(hashes());
        System.out.println(IntStream.range(0, 5000).parallel().map(number -> number ^ shared++).sum());
    }

    /** Each hash is the next of a sequence, so none may be left out or drawn again. */
    private static int hashes() {
        int sum = 0;
        for (int turn = 0; turn < 40_000; turn++) {
            new Object().hashCode();
            sum += System.identityHashCode(new Object()) + new int[turn % 64].length;
        }
        return sum;
    }

    private static String race() {
        Map<Object, byte[]> forgetful = new WeakHashMap<>();
        CRC32 checksum = new CRC32();
        byte[] bytes = new byte[3000];
        int seen = 0;
        for (int turn = 0; turn < 40_000; turn++) {
            seen = seen * 31 + (turn < 100 ? shared++ : Late.next());
            bytes[turn % bytes.length] = (byte) seen;
            byte[] copy = turn % 16 == 0 ? Arrays.copyOf(bytes, bytes.length) : new byte[turn % 64];
            try {
                checksum.update(copy[turn % 256 == 1 ? 1 : 0]);
            } catch (ArrayIndexOutOfBoundsException empty) {
                forgetful.put(new Object(), bytes.clone());
                checksum.update(bytes);
            }
        }
        return String.format(
                "%s %d %d %d", Thread.currentThread().getName(), seen, checksum.getValue(), forgetful.size());
    }
}
