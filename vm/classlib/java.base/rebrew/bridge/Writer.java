package rebrew.bridge;

import java.lang.reflect.Array;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import rebrew.host.Channel;

/** Writes a message to JavaScript, and decides what each Java value becomes there. */
final class Writer {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final byte[] NO_BYTES = {};

    private final Endpoint endpoint;
    private int[] words = new int[12];
    private int size;

    Writer(Endpoint endpoint, int operation, int subject) {
        this.endpoint = endpoint;
        words[0] = endpoint.home;
        words[1] = operation;
        words[2] = subject;
        size = Wire.HEADER_WORDS;
    }

    void post() {
        Channel.post(Wire.CHANNEL_KIND, NO_BYTES, words, 0, size, size, 1);
    }

    Writer word(int word) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        words[size++] = word;
        return this;
    }

    private Writer twoWords(long bits) {
        return word((int) bits).word((int) (bits >>> 32));
    }

    Writer string(String text) {
        return elements(text.toCharArray(), text.length(), Character.BYTES);
    }

    /** Every array's elements start at the same offset. */
    private Writer elements(Object array, int length, int elementBytes) {
        word(length);
        long bytes = (long) length * elementBytes;
        int end = Math.toIntExact(size + (bytes + Integer.BYTES - 1) / Integer.BYTES);
        if (end > words.length) {
            words = Arrays.copyOf(words, Math.max(end + Wire.HEADER_WORDS, 2 * size));
        }
        long start = Unsafe.ARRAY_INT_BASE_OFFSET + (long) size * Integer.BYTES;
        UNSAFE.copyMemory(array, Unsafe.ARRAY_INT_BASE_OFFSET, words, start, bytes);
        size = end;
        return this;
    }

    Writer value(Object value) {
        if (value == null) {
            return word(Wire.NULL);
        } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return word(Wire.INT).word(((Number) value).intValue());
        } else if (value instanceof Double || value instanceof Float
                || (value instanceof Long && endpoint.isLiveConnect)) {
            return word(Wire.DOUBLE).twoWords(Double.doubleToRawLongBits(((Number) value).doubleValue()));
        } else if (value instanceof String text) {
            return word(Wire.STRING).string(text);
        } else if (value instanceof Boolean flag) {
            return word(flag ? Wire.TRUE : Wire.FALSE);
        } else if (value instanceof Long number) {
            return word(Wire.LONG).twoWords(number);
        } else if (value instanceof Character character) {
            return endpoint.isLiveConnect ? word(Wire.INT).word(character) : value(character.toString());
        }
        return value.getClass().isArray() && !endpoint.isLiveConnect ? copy(value) : object(value);
    }

    /** Only arrays that the type says are nested are copied too, so one that holds itself does no harm. */
    Writer copy(Object array) {
        int length = Array.getLength(array);
        Class<?> elementType = array.getClass().getComponentType();
        int kind = Arrays.asList(Wire.ELEMENT_TYPES).indexOf(elementType);
        if (kind >= 0) {
            return word(Wire.TYPED_ARRAY).word(kind).elements(array, length, UNSAFE.arrayIndexScale(array.getClass()));
        }
        word(Wire.LIST).word(length);
        for (int index = 0; index < length; index++) {
            Object element = Array.get(array, index);
            if (element instanceof Object[] && !elementType.isArray()) {
                object(element);
            } else {
                value(element);
            }
        }
        return this;
    }

    /** By reference, even if it is a string or a number. */
    Writer object(Object object) {
        ScriptReference reference = ScriptInterface.referenceBehind(object);
        if (reference != null && reference.endpoint == endpoint) {
            return word(Wire.SCRIPT_OBJECT).word(reference.id);
        }
        return handle(endpoint.handles.export(object, false));
    }

    Writer handle(Handle handle) {
        int length = handle.value.getClass().isArray() ? Array.getLength(handle.value) : -1;
        return word(Wire.JAVA_OBJECT).word(handle.id).word(handle.members.id).word(length);
    }
}
