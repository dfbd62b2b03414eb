// gc-stress: 200
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Every kind of lambda and method reference, with each adaptation of arguments and results. */
public class Lambdas extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    interface Named {
        Object name();

        private String secret() {
            return "private " + name();
        }

        default Supplier<String> reveal() {
            return this::secret;
        }
    }

    interface Worded {
        String name();
    }

    interface Both extends Named, Worded {}

    interface Eager {
        Object LOG = log("Eager is initialised");

        void run();

        default void unused() {}
    }

    static class Late {
        static final Object LOG = log("Late is initialised");

        static void run() {}
    }

    static Object log(String text) {
        System.out.println(text);
        return text;
    }

    static <T> T identity(T value) {
        return value;
    }

    static double half(double value) {
        return value / 2;
    }

    private String own(int value) {
        return size() + " " + value;
    }

    void instanceForms() {
        IntFunction<String> own = this::own;
        Supplier<String> inherited = super::toString;
        Supplier<Object> cloned = this::clone;
        System.out.println(own.apply(1) + inherited.get() + cloned.get());
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] arguments) {
        new Lambdas().instanceForms();
        byte small = -1;
        long wide = 1L << 40;
        double fraction = 0.25;
        char letter = 'x';
        boolean flag = true;
        int[] counter = {0};
        LongUnaryOperator capturing =
                value -> flag ? value + small + wide + (long) (fraction * letter) + counter[0]++ : 0;
        long sum = 0;
        for (int round = 0; round < 20_000; round++) {
            sum += capturing.applyAsLong(round);
        }
        System.out.println(sum);

        System.out.println(((IntToDoubleFunction) Lambdas::half).applyAsDouble(3));
        System.out.println(((Function<Character, Double>) Lambdas::half).apply('a'));
        System.out.println(((ToLongFunction<Integer>) Lambdas::identity).applyAsLong(-4));
        System.out.println(((ToIntFunction<Character>) Character::charValue).applyAsInt('b'));
        System.out.println(((IntFunction<Object>) Lambdas::identity).apply(5));
        System.out.println(((DoubleSupplier) "four" ::length).getAsDouble());
        System.out.println(((BiFunction<String, Integer, Character>) String::charAt).apply("abc", 1));
        System.out.println(((Function<String, StringBuilder>) StringBuilder::new).apply("built"));
        System.out.println(((IntFunction<long[]>) long[] ::new).apply(3).length);
        System.out.println(((Function<List<?>, String>) List::toString).apply(List.of(1)));
        System.out.println(((BiFunction<String, String, List<String>>) Arrays::asList).apply("a", "b"));
        ((Consumer<Long>) Long::doubleValue).accept(1L);

        Both both = () -> "bridged";
        System.out.println(((Named) both).name() + " " + ((Worded) both).name() + " " + both.reveal().get());
        Eager eager = Late::run;
        log("linked");
        eager.run();

        Supplier<Runnable> maker = () -> () -> {};
        System.out.println(maker.get() == maker.get());
        Class<?> type = capturing.getClass();
        System.out.println(type.isHidden() + " " + type.isSynthetic() + " " + type.getNestHost() + " "
                + type.getName().replaceAll("[0-9].*", "") + " " + type.getDeclaredFields().length + " "
                + type.getDeclaredMethods().length + " "
                + (type.getProtectionDomain() == Lambdas.class.getProtectionDomain()));
        Supplier<MethodHandles.Lookup> lookup = MethodHandles::lookup;
        System.out.println(lookup.get().lookupClass().getNestHost());

        Function<String, Integer> length = String::length;
        attempt(() -> ((Function) length).apply(1));
        attempt(() -> length.apply(null));
        attempt(() -> ((Function<Integer, Double>) Lambdas::half).apply(null));
        attempt(() -> ((Function<String, Integer>) Integer::parseInt).apply("x"));
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException thrown) {
            thrown.printStackTrace(System.out);
        }
    }
}
