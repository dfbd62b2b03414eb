import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Has state of each kind that a fork must copy: a static, a thread, a private file, an open host file and hot code. */
public class Counter {
    public static int calls;

    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Path notes = Files.createFile(Path.of("notes.txt"));
    private final FileInputStream digits;

    public Counter(String digitsFile) throws IOException {
        digits = new FileInputStream(digitsFile);
    }

    public String next(String note) throws Exception {
        return worker.submit(() -> step(note)).get();
    }

    private String step(String note) throws IOException {
        for (int turn = 0; turn < 200_000; turn++) {
            calls = add(calls, turn == 0 ? 1 : 0);
        }
        Files.writeString(notes, note, StandardOpenOption.APPEND);
        return calls + " " + Files.readString(notes) + " " + (char) digits.read();
    }

    private static int add(int first, int second) {
        return first + second;
    }
}
