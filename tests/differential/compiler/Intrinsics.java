import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;

/** The library methods that the compiler or C++ stands in for, on edge values. */
public class Intrinsics {
    static final double[] REALS = {
            0, -0.0, 0.5, -0.5, 2.5, -3.5, 1e300, Double.NaN, Double.NEGATIVE_INFINITY, 4.9e-324, 7};
    static final long[] WHOLES = {
            0, 1, -1, 64, 33, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, 0x123456789abcdefL};
    static final Object[] OBJECTS = {
            "text", 1, new int[2], new String[] {"a"}, new Object[] {1}, null, new StringBuilder()};

    static long hash;

    static void mix(long... values) {
        for (long value : values)
            hash = hash * 1_000_003 + value;
    }

    static void mixReals(double... values) {
        for (double value : values)
            mix(Double.doubleToLongBits(value));
    }

    static void repeat(String name, int count, IntConsumer body) {
        for (int turn = 0; turn < count; turn++) {
            try {
                body.accept(turn);
            } catch (RuntimeException thrown) {
                mix(thrown.getClass().getName().length());
            }
        }
        System.out.println(name + " " + hash);
    }

    public static void main(String[] args) {
        repeat("reals", 6000, turn -> {
            double a = REALS[turn % 11];
            double b = REALS[turn / 11 % 11];
            mixReals(Math.min(a, b), Math.max((float) a, (float) b), Math.abs(a), Math.abs((float) b), Math.sqrt(a));
            mixReals(Math.floor(a), Math.ceil(a), Math.rint(a), a % b, StrictMath.sin(a), StrictMath.atan2(a, b));
            mix(Float.floatToIntBits((float) a), Math.round(b), (int) a, (long) b, Double.compare(a, b));
        });
        repeat("wholes", 6000, turn -> {
            long a = WHOLES[turn % 9];
            long b = WHOLES[turn / 9 % 9];
            mix(Math.abs(a), Math.abs((int) a), Math.min(a, b), Math.max((int) a, (int) b), Long.bitCount(a));
            mix(Long.rotateLeft(a, (int) b), Integer.rotateRight((int) a, (int) b), Long.numberOfLeadingZeros(a));
            mix(Integer.numberOfTrailingZeros((int) a), a / b, (int) a % (int) b, Objects.checkIndex((int) a, (int) b));
        });
        repeat("copies", 9000, turn -> {
            byte[] bytes = new byte[100];
            for (int at = 0; at < bytes.length; at++)
                bytes[at] = (byte) at;
            System.arraycopy(bytes, turn % 7, bytes, turn % 11, turn % 97 - 1);
            mix(Arrays.hashCode(bytes.clone()), new long[turn % 3][turn % 5].length);
            System.arraycopy(OBJECTS[turn % 7], 0, new String[1], 0, 1);
        });
        repeat("classes", 9000, turn -> {
            Object object = OBJECTS[turn % 7];
            mix(CharSequence.class.isInstance(object) ? 1 : 0, object.getClass().isInstance(OBJECTS[turn % 5]) ? 1 : 0);
            mix(Array.newInstance(object.getClass(), turn % 4 - 1).getClass().getName().length());
            mix(String.class.cast(object).length());
        });
        AtomicLong counter = new AtomicLong();
        AtomicIntegerArray cells = new AtomicIntegerArray(4);
        AtomicReference<Object> holder = new AtomicReference<>();
        ByteBuffer[] buffers = {ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32).order(ByteOrder.LITTLE_ENDIAN)};
        repeat("memory", 9000, turn -> {
            mix(counter.getAndAdd(turn), counter.compareAndSet(turn, 7) ? 1 : 0, cells.getAndSet(turn % 4, turn));
            mix(holder.compareAndSet(OBJECTS[turn % 7], OBJECTS[turn % 6]) ? 1 : 0, cells.incrementAndGet(turn % 5));
            ByteBuffer buffer = buffers[turn % 2].putLong(turn % 13, hash).putShort(turn % 17, (short) turn);
            mix(buffer.getInt(turn % 29), buffer.getChar(turn % 7), buffer.get(turn % 33));
        });
        Random random = new Random(5);
        repeat("big", 150, turn -> {
            BigInteger full = BigInteger.ONE.shiftLeft(32 * (turn % 40 + 1)).subtract(BigInteger.ONE);
            BigInteger other = turn % 3 == 0 ? full : new BigInteger(1 + turn * 11, random);
            mix(full.multiply(other).hashCode(), other.multiply(other).hashCode(), other.pow(3).hashCode());
            mix(other.modPow(BigInteger.valueOf(hash >>> 1), full).hashCode());
            mix(full.modPow(BigInteger.valueOf(hash >>> 1), other.setBit(0)).hashCode());
        });
    }
}
