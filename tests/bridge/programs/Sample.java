import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/** What the tests of the bridge call. */
public class Sample {
    public static final String CONSTANT = "constant";
    public static int counter;
    public double weight = 1.5;
    private final List<Consumer<String>> listeners = new ArrayList<>();

    public interface Shape {
        double area();

        String name();

        default String describe() {
            return name() + " of " + area();
        }
    }

    public static class Absent {}

    /** The tests leave Absent off the class path, which must not hide the other members. */
    public static void needs(Absent absent) {}

    public static Object same(Object value) {
        return value;
    }

    public static String typeOf(Object value) {
        return value.getClass().getName();
    }

    public static String pick(int value) {
        return "int";
    }

    public static String pick(long value) {
        return "long";
    }

    public static String pick(double value) {
        return "double";
    }

    public static String pick(String value) {
        return "String";
    }

    public static String pick(CharSequence value) {
        return "CharSequence";
    }

    public static String pick(Object value) {
        return "Object";
    }

    public static String pick(int[] value) {
        return "int[]";
    }

    public static String pick(int first, String... rest) {
        return "int and " + rest.length;
    }

    public static String crossed(Object first, String second) {
        return "Object, String";
    }

    public static String crossed(String first, Object second) {
        return "String, Object";
    }

    public static int[][] table() {
        return new int[][] {{1, 2}, {3}};
    }

    public static String sorted(Map<String, Object> map) {
        return new TreeMap<>(map).toString();
    }

    public static String describe(Shape shape) {
        return shape.describe();
    }

    public static void fail(String message) throws IOException {
        throw new IOException(message);
    }

    public static String attempt(Runnable task) {
        try {
            task.run();
            return "completed";
        } catch (RuntimeException thrown) {
            return "caught " + thrown.getMessage();
        }
    }

    public static synchronized int descend(int depth, IntUnaryOperator next) {
        return depth == 0 ? 0 : 1 + next.applyAsInt(depth - 1);
    }

    public static void inBackground(Runnable task) {
        new Thread(task).start();
    }

    public static void spin() {
        while (true) {
            counter++;
        }
    }

    public void addListener(Consumer<String> listener) {
        listeners.add(listener);
    }

    public boolean removeListener(Consumer<String> listener) {
        return listeners.remove(listener);
    }
}
