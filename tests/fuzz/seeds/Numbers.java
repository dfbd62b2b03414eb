class Numbers {
    static final long WIDE = 1L << 40;
    static double total = 0.5;

    static long mix(int count, long seed, double scale, float bias) {
        for (int turn = 0; turn < count; turn++) {
            seed = (seed * 31 + WIDE) ^ (seed >>> turn) % (turn + 1);
            total += scale = -scale / (bias++ - (float) seed);
        }
        return scale < total ? (byte) seed : (char) (long) total;
    }

    static int choose(int key) {
        switch (key) {
        case 4: key <<= 2;
        case 5: key -= 1000;
        case 6: break;
        default: return -key;
        }
        switch (key) {
        case -995: return choose(key + 1);
        case 70000: return 1;
        default: return (short) key / 3;
        }
    }

    static Object arrays(int size, long[] longs, byte[] bytes, char[] chars) {
        double[][] grid = new double[size][3];
        Object[] rows = {grid, new float[2], new boolean[size], new String[1]};
        for (int index = 0; index < size; index++) {
            grid[index][index % 3] += longs[index]++ + (bytes[index] |= 3) - chars[index];
        }
        return rows[size & 3] instanceof float[] ? ((float[]) rows[1]).clone() : rows;
    }
}
