import java.util.List;

/** The class file that is mutated. It names nothing that would show it to be later than Java 1.0. */
@Deprecated
public abstract class Specimen implements Runnable {
    public static final long LARGE = 1L << 40;
    public int[][] grid;

    public Specimen(String... names) {}

    public static double sum(String first, String second) {
        return Float.valueOf(first) + Double.valueOf(second) + 0.5;
    }

    public abstract List<Specimen> each(Runnable action, byte[] bytes);

    public native Specimen[] copies(long count);
}
