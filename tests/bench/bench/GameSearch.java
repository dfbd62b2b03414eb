package bench;

/** Alpha-beta search of four in a row, on 64-bit boards with seven bits for each column. */
final class GameSearch implements Workload {
    private static final int[] COLUMNS = {3, 2, 4, 1, 5, 0, 6};
    private static final int[] DIRECTIONS = {1, 6, 7, 8};

    private final int[] heights = new int[7];
    private long nodes;

    @Override
    public long run() {
        nodes = 0;
        return search(0, 0, 12, -10_000, 10_000) + nodes * 31;
    }

    private int search(long mine, long theirs, int depth, int alpha, int beta) {
        nodes++;
        if (runs(theirs, 4) > 0) {
            return -1000 - depth;
        }
        if (depth == 0) {
            return 4 * (runs(mine, 3) - runs(theirs, 3)) + runs(mine, 2) - runs(theirs, 2);
        }
        int best = alpha;
        for (int column : COLUMNS) {
            if (heights[column] < 6 && best < beta) {
                long piece = 1L << column * 7 + heights[column]++;
                best = Math.max(best, -search(theirs, mine | piece, depth - 1, -beta, -best));
                heights[column]--;
            }
        }
        return best;
    }

    private static int runs(long board, int length) {
        int count = 0;
        for (int direction : DIRECTIONS) {
            long starts = board;
            for (int step = 1; step < length; step++) {
                starts &= board >>> direction * step;
            }
            count += Long.bitCount(starts);
        }
        return count;
    }
}
