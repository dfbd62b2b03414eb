package rebrew.plugin;

import java.lang.reflect.Array;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** Little-endian values, each padded to four bytes, as plugins/plugin.h reads them. */
public final class Values {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private byte[] bytes = new byte[128];
    private int size;

    public Values add(int... numbers) {
        copy(numbers, 0, 4 * numbers.length);
        return this;
    }

    public Values add(double... numbers) {
        copy(numbers, 0, 8 * numbers.length);
        return this;
    }

    public Values add(boolean flag) {
        return add(flag ? 1 : 0);
    }

    /** Adds a primitive array, after the count of its bytes. */
    public Values addArray(Object array) {
        return addArray(array, 0, sizeOf(array));
    }

    /** The same for a part of one, measured in bytes. */
    public Values addArray(Object array, int offset, int length) {
        add(length).copy(array, offset, length);
        return this;
    }

    void copy(Object array, int offset, int length) {
        int end = Math.addExact(size, length + 3) & ~3;
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end + 128, size + size / 2));
        }
        copyBytes(array, offset, bytes, size, length);
        size = end;
    }

    /** With some zeros after them, which saves a copy where the reader knows when to stop. */
    byte[] toPaddedBytes() {
        return bytes;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes, size);
    }

    /** Copies between primitive arrays of any types. The offsets and the length are in bytes. */
    public static void copyBytes(Object from, int fromOffset, Object to, int toOffset, int length) {
        UNSAFE.copyMemory(from, addressOf(from, fromOffset, length), to, addressOf(to, toOffset, length), length);
    }

    private static long addressOf(Object array, int offset, int length) {
        if ((offset | length) < 0 || length > sizeOf(array) - offset) {
            throw new ArrayIndexOutOfBoundsException(length + " bytes from " + offset + " are not all in the array");
        }
        return UNSAFE.arrayBaseOffset(array.getClass()) + (long) offset;
    }

    private static int sizeOf(Object array) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("Only primitive arrays have bytes");
        }
        return Math.multiplyExact(Array.getLength(array), UNSAFE.arrayIndexScale(array.getClass()));
    }
}
