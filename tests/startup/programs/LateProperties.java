import java.util.Arrays;
import java.util.Locale;

/** Sets properties that the library reads once, as programs do on the first lines of `main`. */
public class LateProperties {
    public static void main(String[] arguments) {
        System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
        System.setProperty("java.locale.providers", "COMPAT");
        int[] comparisons = {0};
        Arrays.sort(new Integer[] {9, 8, 7, 6, 5, 4, 3, 2, 1}, (first, second) -> {
            comparisons[0]++;
            return first - second;
        });
        System.out.println(comparisons[0] + " " + (int) String.format(Locale.FRANCE, "%,d", 1000).charAt(1));
    }
}
