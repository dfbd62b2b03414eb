// gc-stress: 2000
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.function.IntUnaryOperator;

/** Each part runs until it is compiled, and then breaks what the compiler had assumed. */
public class Guesses {
    static final int HOT = 12_000;

    static class Base {
        int value() {
            return 1;
        }
    }

    static final class Late extends Base {
        static Base make() {
            return new Late();
        }

        @Override
        int value() {
            return 1000;
        }
    }

    static Base current = new Base();

    static void maybeSwap(int turn) {
        if (turn == HOT - 10)
            current = Late.make();
    }

    static void overridesWhileRunning() {
        long sum = 0;
        for (int turn = 0; turn < HOT; turn++) {
            maybeSwap(turn);
            sum += current.value();
        }
        System.out.println("override " + sum);
    }

    static final class Pair {
        int left;
        long right;
        Pair next;
    }

    static Object escaped;

    static long withVirtualObjects(int turn) {
        Pair outer = new Pair();
        double[] cells = {turn, 2};
        outer.next = new Pair();
        outer.next.next = outer;
        synchronized (outer) {
            outer.left = turn;
            outer.next.right = turn * 3L;
            if (turn == HOT - 1) {
                escaped = outer;
                System.out.println(Thread.holdsLock(outer) + " " + (outer.next.next == outer) + " " + cells[0]);
            }
            return outer.left + outer.next.right + (long) cells[1];
        }
    }

    static int sum(int[] values, int from, int to) {
        int sum = 0;
        try {
            for (int at = from; at <= to; at++)
                sum += values[at]++;
        } catch (ArrayIndexOutOfBoundsException | NullPointerException thrown) {
            System.out.println(sum + " " + thrown.getClass());
        }
        return sum;
    }

    static void ranges() {
        int[] values = new int[40];
        long total = 0;
        for (int turn = 0; turn < HOT; turn++)
            total += sum(values, 0, 39);
        total += sum(values, 30, 45) + sum(values, -1, 5) + sum(null, 5, 4) + sum(null, 0, 4);
        total += sum(values, 38, Integer.MAX_VALUE);
        System.out.println("ranges " + total + " " + values[39]);
    }

    static void prefixSums(long[] values, int from) {
        for (int at = from; at < values.length; at++)
            values[at] += values[at - 1] >> 1;
    }

    static void carried() {
        long[] values = new long[50];
        for (int turn = 0; turn < HOT; turn++) {
            values[0] = turn;
            prefixSums(values, 1);
        }
        prefixSums(values, 50);
        prefixSums(values, 1 << 30);
        prefixSums(new long[0], 1);
        System.out.println("carried " + values[49]);
    }

    static final int[] SMALL = new int[256];

    /** The branch makes the range check needless, so the load may not leave either loop. */
    static int guardedLoad(int index, int turns) {
        int sum = 0;
        for (int outer = 0; outer < turns; outer++) {
            for (int inner = 0; inner < turns; inner++) {
                sum += index >= -128 && index < 128 ? SMALL[index + 128] + 1 : inner;
            }
        }
        return sum;
    }

    /** The same, where the branch tests the length that the array was made with. What lies beyond it is no address. */
    static int guardedByLength(int length, int turns) {
        String[] names = new String[length];
        escaped = new int[] {-64, -64, -64, -64, -64, -64, -64, -64};
        if (length > 8)
            names[8] = "ninth";
        int sum = 0;
        for (int turn = 0; turn < turns; turn++) {
            if (names.length > 8)
                sum += names[8].length();
        }
        return sum;
    }

    static int countDown(String excuse, int count) {
        while (excuse == null && count > 0)
            count--;
        return count;
    }

    /**
     * The test is seldom reached, but the load seems frequent, as it follows a loop that elsewhere takes many turns.
     */
    static int guardedSeldom(String[] names, int turns) {
        int sum = names != null ? 0 : 1;
        for (int turn = 0; turn < turns; turn++) {
            if (turn == 5 && turns == 21 && names.length > 8)
                sum += countDown("none", turn) + names[8].length();
        }
        return sum;
    }

    static long guardedLoads() {
        String[] many = "a b c d e f g h ninth".split(" ");
        long sum = 0;
        for (int turn = 0; turn < 2 * HOT; turn++) {
            sum += guardedLoad(turn % 3 == 0 ? 400_000_000 + turn : turn % 100, 4);
            sum += guardedByLength(turn % 3 == 1 ? 2 : 9, 20) + countDown(turn % 2 == 0 ? "even" : null, 60);
            String[] few = new String[2];
            escaped = new int[] {-64, -64, -64, -64, -64, -64, -64, -64};
            sum += guardedSeldom(turn % 3 == 1 ? few : many, turn % 4 == 0 ? 21 : 20);
        }
        return sum;
    }

    static int arrayOf(int length) {
        return new byte[length].length;
    }

    static int lockOn(Object lock, int depth) {
        synchronized (lock) {
            return depth == 0 ? 1 : lockOn(lock, depth - 1) + 1;
        }
    }

    static void sizesAndLocks() {
        long sum = 0;
        Object lock = new Object();
        for (int turn = 0; turn < HOT; turn++)
            sum += arrayOf(turn % 9) + lockOn(lock, 0);
        int hash = lock.hashCode();
        for (int turn = 0; turn < 400; turn++)
            sum += arrayOf(200_000) + lockOn(lock, 3);
        try {
            arrayOf(-1);
        } catch (NegativeArraySizeException thrown) {
            System.out.println(thrown + " " + sum + " " + (hash == lock.hashCode()) + " " + Thread.holdsLock(lock));
        }
    }

    static void receivers() {
        IntUnaryOperator[] operators = {x -> x + 1, x -> x * 3, x -> x ^ 5, x -> - x, x -> x >>> 1, x -> x / 7};
        int value = 1;
        for (int turn = 0; turn < 6 * HOT; turn++)
            value = operators[turn % (1 + turn / HOT)].applyAsInt(value + turn);
        System.out.println("receivers " + value);
    }

    static final MutableCallSite SITE = new MutableCallSite(MethodType.methodType(int.class));
    static final MethodHandle INVOKER = SITE.dynamicInvoker();

    static void callSites() throws Throwable {
        long sum = 0;
        SITE.setTarget(MethodHandles.constant(int.class, 1));
        for (int turn = 0; turn < HOT; turn++) {
            if (turn == HOT - 100)
                SITE.setTarget(MethodHandles.constant(int.class, 1000));
            sum += (int) INVOKER.invokeExact();
        }
        System.out.println("call site " + sum);
    }

    static final MethodHandle NEGATE = negation();

    static MethodHandle negation() {
        try {
            return MethodHandles.lookup().findStatic(
                    Math.class, "negateExact", MethodType.methodType(int.class, int.class));
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static long callWith(MethodHandle handle) throws Throwable {
        return (long) handle.invokeExact(5L);
    }

    static void wrongTypes() throws Throwable {
        MethodHandle wide =
                MethodHandles.lookup().findStatic(Long.class, "reverse", MethodType.methodType(long.class, long.class));
        long sum = 0;
        for (int turn = 0; turn < HOT; turn++) {
            try {
                sum += callWith(wide) + (turn % 3 == 0 ? callWith(NEGATE) : 0);
            } catch (java.lang.invoke.WrongMethodTypeException thrown) {
                sum--;
            }
        }
        System.out.println("wrong types " + sum);
    }

    static final class Table {
        static final int[] SQUARES = new int[HOT];
        static int filled;

        static {
            for (int at = 0; at < HOT; at++)
                SQUARES[at] = square(at);
        }

        static int square(int value) {
            return filled++ * value;
        }
    }

    public static void main(String[] args) throws Throwable {
        overridesWhileRunning();
        long sum = 0;
        for (int turn = 0; turn < HOT; turn++)
            sum += withVirtualObjects(turn);
        System.out.println("virtual " + sum + " " + ((Pair) escaped).next.right + " " + Thread.holdsLock(escaped));
        ranges();
        carried();
        System.out.println("guarded " + guardedLoads());
        sizesAndLocks();
        receivers();
        callSites();
        wrongTypes();
        System.out.println("initialiser " + Table.SQUARES[HOT - 1] + " " + Table.square(2));
    }
}
