// gc-stress: 100
import java.util.Arrays;

/** The exceptions that the VM throws: their messages and their stack traces. */
public class Exceptions {
    static class Custom extends RuntimeException {
        private static final long serialVersionUID = 1;

        Custom(Throwable cause) {
            super("custom", cause);
        }
    }

    static int zero;
    static int[] ints = new int[3];
    static Object strings = new String[2];
    static Object sink;

    public static void main(String[] arguments) {
        show(() -> sink = 1 / zero);
        show(() -> sink = 1L % zero);
        show(() -> ints[3] = 1);
        show(() -> sink = ints[zero - 1]);
        show(() -> sink = new long[zero - 2]);
        show(() -> sink = new long[1][zero][zero - 3]);
        show(() -> ((Object[]) strings)[0] = 1);
        show(() -> sink = (Integer[]) strings);
        show(() -> sink = (Exceptions) strings);
        show(() -> System.arraycopy(ints, 2, ints, 0, 2));
        show(() -> System.arraycopy(ints, 0, ints, -1, 2));
        show(() -> System.arraycopy(strings, 0, strings, 0, -1));
        show(() -> System.arraycopy(ints, 0, strings, 0, 1));
        show(() -> System.arraycopy("text", 0, ints, 0, 1));
        show(() -> System.arraycopy(new Object[] {"a", 1}, 0, strings, 0, 2));
        show(() -> System.arraycopy(new Integer[] {1}, 0, strings, 0, 1));
        show(() -> Integer.parseInt(((String[]) strings)[0]));
        show(Exceptions::wrap);
        System.out.println(finallyWins());
    }

    static void wrap() {
        try {
            Arrays.asList(1).add(2);
        } catch (UnsupportedOperationException cause) {
            throw new Custom(cause);
        }
    }

    @SuppressWarnings("finally")
    static int finallyWins() {
        int step = 0;
        try {
            step = 1;
            step = ints[step + 5];
        } finally {
            return step;
        }
    }

    static void show(Runnable body) {
        try {
            body.run();
        } catch (RuntimeException thrown) {
            thrown.printStackTrace(System.out);
        }
    }
}
