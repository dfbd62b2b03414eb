import java.util.function.Supplier;

/** Needs only the JDK, through a lambda, an array's method and an inherited one. */
public class Whole {
    public static Supplier<String> describe(int[] numbers) {
        return () -> new StringBuilder("length ").append(numbers.clone().length).hashCode() + "!";
    }
}
