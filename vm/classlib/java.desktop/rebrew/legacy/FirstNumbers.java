package rebrew.legacy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Float.valueOf and Double.valueOf as in Java 1.0, where they read a number and ignored whatever followed it. */
public final class FirstNumbers {
    private FirstNumbers() {}

    public static Float toFloat(String text) {
        try {
            return Float.valueOf(text);
        } catch (NumberFormatException failure) {
            return Float.valueOf(leadingNumber(text, failure));
        }
    }

    public static Double toDouble(String text) {
        try {
            return Double.valueOf(text);
        } catch (NumberFormatException failure) {
            return Double.valueOf(leadingNumber(text, failure));
        }
    }

    private static String leadingNumber(String text, NumberFormatException otherwise) {
        Matcher number = Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?").matcher(text);
        if (!number.lookingAt()) {
            throw otherwise;
        }
        return number.group();
    }
}
