final class Palette {
    private Palette() {}

    /** Colours that fade evenly through the given ones. */
    static int[] through(int size, int... stops) {
        int[] colors = new int[size];
        for (int i = 0; i < size; i++) {
            double position = (double) i * (stops.length - 1) / size;
            int stop = (int) position;
            for (int shift = 0; shift < 24; shift += 8) {
                int from = stops[stop] >> shift & 0xff;
                int to = stops[stop + 1] >> shift & 0xff;
                colors[i] |= (int) (from + (to - from) * (position - stop)) << shift;
            }
        }
        return colors;
    }
}
