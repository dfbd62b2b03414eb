package bench;

import java.util.BitSet;
import java.util.Random;

/** Dynamic programming on tables: an edit distance between strings, a knapsack, and counting modulo a prime. */
final class Alignment implements Workload {
    private final String left = randomBases(1);
    private final String right = randomBases(2);

    private static String randomBases(int seed) {
        StringBuilder bases = new StringBuilder();
        new Random(seed).ints(1200, 0, 4).forEach(base -> bases.append("ACGT".charAt(base)));
        return bases.toString();
    }

    @Override
    public long run() {
        int[][] distance = new int[left.length() + 1][right.length() + 1];
        for (int row = 0; row <= left.length(); row++) {
            for (int column = 0; column <= right.length(); column++) {
                if (row == 0 || column == 0) {
                    distance[row][column] = row + column;
                } else {
                    int change = left.charAt(row - 1) == right.charAt(column - 1) ? 0 : 1;
                    int gap = Math.min(distance[row - 1][column], distance[row][column - 1]) + 1;
                    distance[row][column] = Math.min(gap, distance[row - 1][column - 1] + change);
                }
            }
        }
        long[] ways = new long[10_000];
        BitSet reachable = new BitSet();
        ways[0] = 1;
        for (int item = 1; item <= 200; item++) {
            for (int weight = ways.length - 1; weight >= item; weight--) {
                ways[weight] = (ways[weight] + ways[weight - item] * item) % 1_000_000_007L;
            }
            reachable.set((int) (ways[item * 7] % 5000));
        }
        return distance[left.length()][right.length()] + ways[9999] + reachable.hashCode();
    }
}
