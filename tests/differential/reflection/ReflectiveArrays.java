import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** java.lang.reflect.Array, with every element type against every value type. */
public class ReflectiveArrays {
    public static void main(String[] arguments) {
        Object[] values = {true, (byte) -1, 'c', (short) -2, 16_777_217, 1L << 40, 1.5f, 2.5, "text", null};
        for (Class<?> type : List.of(boolean.class, byte.class, char.class, short.class, int.class, long.class,
                     float.class, double.class, Number.class)) {
            Object array = Array.newInstance(type, 2);
            for (Object value : values) {
                print(() -> {
                    Array.set(array, 1, value);
                    return Array.get(array, 1);
                });
            }
            print(() -> {
                Array.setShort(array, 0, (short) -7);
                return Array.get(array, 0);
            });
            print(() -> Array.getBoolean(array, 1));
            print(() -> Array.getChar(array, 1));
            print(() -> Array.getInt(array, 1));
            print(() -> Array.getLong(array, 1));
            print(() -> Array.getDouble(array, 1));
            print(() -> Array.get(array, 2));
        }
        print(() -> Array.getLength("text"));
        print(() -> Array.getLength(null));
        print(() -> Array.newInstance(void.class, 1));
        print(() -> Array.newInstance(int.class, -1));
        print(() -> Array.newInstance(int.class, 0, -2));
        print(() -> Array.newInstance(int.class));
        print(() -> Array.newInstance(int[].class, new int[255]));
        print(() -> Arrays.deepToString((Object[]) Array.newInstance(int[].class, 2, 3)));
    }

    static void print(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception thrown) {
            System.out.println(thrown);
        }
    }
}
