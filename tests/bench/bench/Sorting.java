package bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;

/** The library's sorts and a heap, on primitives, boxes and strings. */
final class Sorting implements Workload {
    @Override
    public long run() {
        Random random = new Random(7);
        int[] wholes = random.ints(100_000).toArray();
        List<String> words = new ArrayList<>();
        PriorityQueue<Long> queue = new PriorityQueue<>(Comparator.reverseOrder());
        for (int at = 0; at < 20_000; at++) {
            words.add(Integer.toString(wholes[at] >>> at % 20, 36));
            queue.add((long) wholes[at] * at);
        }
        Arrays.sort(wholes);
        words.sort(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        long sum = Arrays.hashCode(wholes) + words.hashCode();
        while (!queue.isEmpty()) {
            sum = sum * 31 + queue.poll();
        }
        return sum;
    }
}
