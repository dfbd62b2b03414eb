package rebrew.bridge;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.misc.Unsafe;

/**
 * Reads a message from JavaScript. A value comes out as null, a Boolean, an Integer or a Double for a number, a Long
 * or a BigInteger for a BigInt, a String, an Object[] or an array of primitives for a copied array, a Handle for one
 * of our objects, or a ScriptReference for one of theirs.
 */
final class Reader {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final Endpoint endpoint;
    private final int[] words;
    private int next = Wire.HEADER_WORDS;
    /** The word at which the elements of each array of primitives start. Null while there is none. */
    private Map<Object, Integer> arrayStarts;

    Reader(Endpoint endpoint, int[] words) {
        this.endpoint = endpoint;
        this.words = words;
    }

    boolean hasNext() {
        return next < words.length;
    }

    int word() {
        return words[next++];
    }

    private long twoWords() {
        return word() & 0xffffffffL | (long) word() << 32;
    }

    Object value() {
        int tag = word();
        return switch (tag) {
            case Wire.UNDEFINED, Wire.NULL -> null;
            case Wire.FALSE -> Boolean.FALSE;
            case Wire.TRUE -> Boolean.TRUE;
            case Wire.INT -> Integer.valueOf(word());
            case Wire.DOUBLE -> Double.valueOf(Double.longBitsToDouble(twoWords()));
            case Wire.LONG -> Long.valueOf(twoWords());
            case Wire.BIG_INTEGER -> new BigInteger(string());
            case Wire.STRING -> string();
            case Wire.LIST -> list();
            case Wire.TYPED_ARRAY -> primitives(Wire.ELEMENT_TYPES[word()]);
            case Wire.JAVA_OBJECT -> endpoint.handles.get(word());
            case Wire.SCRIPT_OBJECT -> endpoint.references.receive(word(), word());
            default -> throw new IllegalStateException("JavaScript sent a value with the unknown tag " + tag);
        };
    }

    Object[] list() {
        Object[] values = new Object[word()];
        for (int index = 0; index < values.length; index++) {
            values[index] = value();
        }
        return values;
    }

    String string() {
        char[] text = new char[word()];
        copyInto(text, (long) text.length * Character.BYTES);
        return new String(text);
    }

    private Object primitives(Class<?> elementType) {
        int length = word();
        Object array = Array.newInstance(elementType, length);
        if (arrayStarts == null) {
            arrayStarts = new HashMap<>();
        }
        arrayStarts.put(array, next);
        copyInto(array, sizeOf(array));
        return array;
    }

    private static long sizeOf(Object array) {
        return (long) Array.getLength(array) * UNSAFE.arrayIndexScale(array.getClass());
    }

    /** Whether the value is an array of primitives from this message that no longer holds what was sent. */
    boolean hasChanged(Object value) {
        if (arrayStarts == null || value == null || !value.getClass().isArray() || !arrayStarts.containsKey(value)) {
            return false;
        }
        long distance = (long) arrayStarts.get(value) * Integer.BYTES;
        long end = Unsafe.ARRAY_INT_BASE_OFFSET + sizeOf(value);
        long offset = Unsafe.ARRAY_INT_BASE_OFFSET;
        while (offset + Integer.BYTES <= end
                && UNSAFE.getInt(value, offset) == UNSAFE.getInt(words, offset + distance)) {
            offset += Integer.BYTES;
        }
        while (offset < end && UNSAFE.getByte(value, offset) == UNSAFE.getByte(words, offset + distance)) {
            offset++;
        }
        return offset < end;
    }

    private void copyInto(Object array, long bytes) {
        long count = (bytes + Integer.BYTES - 1) / Integer.BYTES;
        if (count > words.length - next) {
            throw new IllegalStateException("A message from JavaScript is cut short");
        }
        long start = Unsafe.ARRAY_INT_BASE_OFFSET + (long) next * Integer.BYTES;
        UNSAFE.copyMemory(words, start, array, Unsafe.ARRAY_INT_BASE_OFFSET, bytes);
        next += (int) count;
    }
}
