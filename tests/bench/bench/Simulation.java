package bench;

import java.util.Arrays;

/** A physics applet's numerics: heat spreading over a grid, then a dense linear system, in double[][]. */
final class Simulation implements Workload {
    private static final int SIZE = 220;

    @Override
    public long run() {
        double[][] grid = new double[SIZE][SIZE];
        double[][] next = new double[SIZE][SIZE];
        for (int step = 0; step < 200; step++) {
            grid[1 + step % (SIZE - 2)][SIZE / 2] += 100;
            diffuse(grid, next);
            double[][] older = grid;
            grid = next;
            next = older;
        }
        for (int row = 0; row < SIZE; row++) {
            grid[row][row] += 1000;
        }
        return Arrays.hashCode(solve(grid));
    }

    private static void diffuse(double[][] from, double[][] to) {
        for (int y = 1; y < SIZE - 1; y++) {
            for (int x = 1; x < SIZE - 1; x++) {
                to[y][x] = 0.2 * (from[y][x] + from[y - 1][x] + from[y + 1][x] + from[y][x - 1] + from[y][x + 1]);
            }
        }
    }

    /** The diagonal dominates, so no pivoting is needed. */
    private static double[] solve(double[][] matrix) {
        double[] values = new double[SIZE];
        Arrays.fill(values, 1);
        for (int pivot = 0; pivot < SIZE; pivot++) {
            for (int row = 0; row < SIZE; row++) {
                double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
                for (int column = pivot; column < SIZE; column++) {
                    matrix[row][column] -= factor * matrix[pivot][column];
                }
                values[row] -= factor * values[pivot];
            }
        }
        Arrays.setAll(values, row -> values[row] / matrix[row][row]);
        return values;
    }
}
