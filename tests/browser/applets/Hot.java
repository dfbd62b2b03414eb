/** Runs loops, calls, allocation and a handler for long enough to be compiled, and prints their checksum. */
public class Hot {
    private static int step(int[] table, int value) {
        try {
            return table[value & 15] += value * 31 + new StringBuilder().append(value).length();
        } catch (ArrayIndexOutOfBoundsException beyond) {
            return value >>> 3;
        }
    }

    public static void main(String[] arguments) {
        int[] table = new int[15];
        long sum = 0;
        for (int round = 0; round < 300_000; round++) {
            sum = sum * 33 + step(table, round) + (long) Math.sqrt(round);
        }
        System.out.println(sum);
    }
}
