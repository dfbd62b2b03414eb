import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Strings to bytes and chars and back, at every length and offset around a vector's, with one wide character. */
public class StringCodings {
    static final List<Charset> CHARSETS =
            List.of(StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1, StandardCharsets.UTF_8);

    static int convert(char[] chars, int from, int count) {
        String text = new String(chars, from, count);
        char[] copy = new char[chars.length + 2];
        text.getChars(count / 3, count, copy, from + 1);
        StringBuilder builder = new StringBuilder(text).append('\u20ac').append(text);
        int hash =
                Arrays.hashCode(new int[] {text.hashCode(), Arrays.hashCode(copy), Arrays.hashCode(text.toCharArray()),
                        builder.toString().hashCode(), builder.substring(from / 2 % (count + 1), count).hashCode(),
                        builder.substring(0, count).equals(text) ? 1 : 0});
        for (Charset charset : CHARSETS) {
            byte[] bytes = text.getBytes(charset);
            int skipped = Math.min(from, bytes.length);
            hash = 31 * hash + Arrays.hashCode(bytes);
            hash = 31 * hash + new String(bytes, skipped, bytes.length - skipped, charset).hashCode();
            hash = 31 * hash + charset.encode(CharBuffer.wrap(chars, from, count)).hashCode();
            hash = 31 * hash + charset.decode(ByteBuffer.wrap(bytes, skipped, bytes.length - skipped)).hashCode();
        }
        return hash;
    }

    public static void main(String[] arguments) {
        for (char odd : "\u007f\u0080\u00ff\u0100\u8000".toCharArray()) {
            int hash = 0;
            for (int length = 1; length < 28; length++) {
                for (int place = 0; place < length; place++) {
                    char[] chars = "abcdefghijklmnopqrstuvwxyz0".substring(0, length).toCharArray();
                    chars[place] = odd;
                    for (int from = 0; from <= Math.min(3, length); from++) {
                        hash = 31 * hash + convert(chars, from, Math.max(0, length - from - from % 2));
                    }
                }
            }
            System.out.println((int) odd + " " + hash);
        }
        for (int end : new int[] {-1, 3, 4, 5}) {
            try {
                "a\u20acbc".getChars(0, end, new char[3], 0);
                System.out.println("copied " + end);
            } catch (IndexOutOfBoundsException refusal) {
                System.out.println(refusal);
            }
        }
    }
}
