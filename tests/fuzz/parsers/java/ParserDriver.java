import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** The driver for the parser that its argument names. driver.ts gives the protocol. */
public final class ParserDriver {
    private static final int FRAMES_SHOWN = 5;

    private ParserDriver() {}

    public static void main(String[] arguments) throws IOException {
        Parsers.Parser parser = Parsers.named(arguments[0]);
        DataInputStream inputs = new DataInputStream(new BufferedInputStream(System.in));
        PrintStream answers = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            while (true) {
                answers.println(answerTo(parser, inputs.readNBytes(inputs.readInt())).replaceAll("[\r\n]", " "));
            }
        } catch (EOFException done) {
            answers.flush();
        }
    }

    private static String answerTo(Parsers.Parser parser, byte[] input) {
        try {
            parser.reading().read(input);
            return "read";
        } catch (Throwable thrown) {
            boolean isDocumented = parser.errors().stream().anyMatch(type -> type.isInstance(thrown));
            return isDocumented && thrown.getMessage() != null
                    ? "refused"
                    : thrown + " " + Arrays.stream(thrown.getStackTrace()).limit(FRAMES_SHOWN).toList();
        }
    }
}
