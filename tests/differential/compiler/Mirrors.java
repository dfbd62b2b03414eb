import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Asks classes that the compiler cannot know about objects and other classes. */
public class Mirrors {
    static final Class<?>[] TYPES = {Object.class, Class.class, String.class, Serializable.class, List.class,
            ArrayList.class, int.class, int[].class, Object[].class, String[].class};
    static final Object[] VALUES = {null, "", String.class, new ArrayList<>(), new int[0], new String[0], new Object()};

    static int countInstances(Class<?> type, Object value, int turns) {
        int count = 0;
        for (int turn = 0; turn < turns; turn++) {
            count += type.isInstance(value) ? 1 : 0;
            count += type.isInstance(new int[] {turn}) ? 10 : 0;
            count += type.isInstance(null) ? 100 : 0;
            count += type.isAssignableFrom(type) ? 1000 : 0;
        }
        return count;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int round = 0; round < 30_000; round++) {
            Class<?> type = TYPES[round % TYPES.length];
            sum = sum * 31 + countInstances(type, VALUES[round % VALUES.length], round % 3);
            try {
                Class<?> other = round == 29_990 ? null : TYPES[round / TYPES.length % TYPES.length];
                sum = sum * 31 + (type.isAssignableFrom(other) ? 1 : 0);
            } catch (NullPointerException expected) {
                System.out.println("null at " + round);
            }
        }
        System.out.println(sum);
    }
}
