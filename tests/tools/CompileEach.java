import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.tools.ToolProvider;

/**
 * Runs many separate compilations in one JVM. Each line of the file that the argument names is one, with tabs between
 * its fields: a file for javac's verdict, then javac's arguments. A verdict is the exit code, a newline and messages.
 */
public final class CompileEach {
    private CompileEach() {}

    public static void main(String[] args) throws IOException {
        Files.readAllLines(Path.of(args[0])).parallelStream().forEach(line -> compile(line.split("\t")));
    }

    private static void compile(String[] fields) {
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        String[] arguments = Arrays.copyOfRange(fields, 1, fields.length);
        int code = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        try {
            Files.writeString(Path.of(fields[0]), code + "\n" + messages.toString(UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
