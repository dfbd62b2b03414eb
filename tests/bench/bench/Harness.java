package bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Repeats a workload for a time, and prints its checksum and the median nanoseconds of the later half of its rounds.
 * Arguments: the workload's simple name, and the milliseconds to spend.
 */
public final class Harness {
    private static final int MINIMUM_ROUNDS = 3;

    private Harness() {}

    public static void main(String[] args) throws Exception {
        Workload workload = (Workload) Class.forName("bench." + args[0]).getDeclaredConstructor().newInstance();
        long checksum = workload.run();
        long deadline = System.nanoTime() + Long.parseLong(args[1]) * 1_000_000;
        List<Long> times = new ArrayList<>();
        while (times.size() < MINIMUM_ROUNDS || System.nanoTime() < deadline) {
            long start = System.nanoTime();
            long result = workload.run();
            times.add(System.nanoTime() - start);
            if (result != checksum) {
                throw new AssertionError("round " + times.size() + " gave " + result + ", not " + checksum);
            }
        }
        List<Long> steady = times.subList(times.size() / 2, times.size());
        Collections.sort(steady);
        System.out.println(checksum + " " + steady.get(steady.size() / 2));
    }
}
