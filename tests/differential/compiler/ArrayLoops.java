import java.util.Arrays;
import java.util.Random;

/** Loops that run on vectors, with every length, overlap and offset around a vector's size. */
public class ArrayLoops {
    static void blend(int[] to, int at, int[] from, int start, int end, int weight) {
        for (int index = start; index < end; index++) {
            int mixed = (from[index] >>> 8 & 0xff00ff) * weight + (to[at] >> weight) - (index << 3 ^ 77);
            to[at++] = Math.min(mixed < 0 ? weight : mixed | 1, from[index]);
        }
    }

    static void scale(double[] to, double[] from, int shift, int end, double factor) {
        for (int index = 4; index <= end; index++)
            to[index] -= Math.sqrt(Math.abs(from[index + shift])) / factor;
    }

    static void convert(float[] reals, int[] wholes, int end) {
        for (int index = 0; index < end; index++) {
            reals[index] = Math.max(-reals[index], wholes[index]) * 1.5f;
            wholes[index] = (int) (reals[index] + 0.25f);
        }
    }

    static void fill(byte[] bytes, char[] chars, long[] longs, int start, int end, int value) {
        for (int index = start; index < end; index++)
            bytes[index] = (byte) value;
        for (int index = start; index < end; index++)
            chars[index + (value & 15)] = chars[index];
        for (int index = start; index < end; index++)
            longs[index] = (longs[index] ^ value) - longs[index + 1];
        chars[start] = (char) value;
    }

    public static void main(String[] args) {
        Random random = new Random(3);
        int[][] ints = {random.ints(100).toArray(), random.ints(100).toArray()};
        double[][] doubles = {random.doubles(100).toArray(), random.doubles(100).toArray()};
        float[] floats = new float[100];
        byte[] bytes = new byte[100];
        char[] chars = new char[100];
        long[] longs = random.longs(100).toArray();
        long hash = 0;
        for (int turn = 0; turn < 8000; turn++) {
            int start = random.nextInt(12);
            int end = random.nextInt(turn < 7900 ? 84 : 120) - 2;
            ints[turn % 2][random.nextInt(100)] = random.nextInt();
            floats[random.nextInt(100)] = turn % 5 == 0 ? Float.NaN : random.nextFloat();
            try {
                blend(ints[0], random.nextInt(12), ints[turn % 2], start, end, random.nextInt(40));
                scale(doubles[0], doubles[turn % 2], start - 4, end, turn % 2 == 0 ? -turn - 1 : turn);
                convert(floats, ints[1], end);
                fill(bytes, chars, longs, start, end, random.nextInt());
            } catch (ArrayIndexOutOfBoundsException thrown) {
                hash++;
            }
            hash = hash * 31 + Arrays.deepHashCode(new Object[] {ints, doubles, floats, bytes, chars, longs});
            if (turn % 1000 == 999)
                System.out.println(hash);
        }
    }
}
