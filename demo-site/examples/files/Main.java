import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
    public static void main(String[] args) throws IOException {
        // A project's other files are in the program's working directory.
        Tally tally = new Tally();
        for (String word : Files.readString(Path.of("words.txt")).split("\\W+")) {
            tally.add(word.toLowerCase());
        }
        for (var entry : tally.commonest(5)) {
            System.out.printf("%-8s %s%n", entry.getKey(), "#".repeat(entry.getValue()));
        }
    }
}
