package bench;

import java.util.Arrays;

/** An applet's effects on int arrays: ripples on water, refraction through them, and a cross-fade. */
final class PixelEffects implements Workload {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 300;

    private final int[] texture = new int[WIDTH * HEIGHT];
    private final int[] screen = new int[WIDTH * HEIGHT];

    PixelEffects() {
        Arrays.setAll(texture, at -> (at % WIDTH ^ at / WIDTH) * 0x010305 & 0xffffff);
    }

    @Override
    public long run() {
        short[] current = new short[WIDTH * HEIGHT];
        short[] previous = new short[WIDTH * HEIGHT];
        Arrays.fill(screen, 0);
        for (int frame = 0; frame < 40; frame++) {
            current[WIDTH * (20 + frame * 37 % 260) + 20 + frame * 91 % 360] = 4000;
            ripple(current, previous);
            refract(previous, 64 + frame * 4);
            short[] next = previous;
            previous = current;
            current = next;
        }
        return Arrays.hashCode(screen);
    }

    private static void ripple(short[] from, short[] to) {
        for (int at = WIDTH; at < from.length - WIDTH; at++) {
            int height = (from[at - 1] + from[at + 1] + from[at - WIDTH] + from[at + WIDTH] >> 1) - to[at];
            to[at] = (short) (height - (height >> 5));
        }
    }

    private void refract(short[] heights, int alpha) {
        for (int y = 1; y < HEIGHT - 1; y++) {
            for (int x = 1; x < WIDTH - 1; x++) {
                int at = y * WIDTH + x;
                int u = Math.max(0, Math.min(WIDTH - 1, x + (heights[at - 1] - heights[at + 1] >> 3)));
                int v = Math.max(0, Math.min(HEIGHT - 1, y + (heights[at - WIDTH] - heights[at + WIDTH] >> 3)));
                screen[at] = blend(texture[v * WIDTH + u], screen[at], alpha);
            }
        }
    }

    private static int blend(int over, int under, int alpha) {
        int redBlue = (over & 0xff00ff) * alpha + (under & 0xff00ff) * (256 - alpha) >>> 8;
        int green = (over & 0xff00) * alpha + (under & 0xff00) * (256 - alpha) >>> 8;
        return redBlue & 0xff00ff | green & 0xff00;
    }
}
