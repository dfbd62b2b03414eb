import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;

/** A watch service reports a file's life, and the end of its folder. */
public class Watching {
    public static void main(String[] args) throws Exception {
        Path folder = Files.createDirectory(Path.of("watched"));
        Path file = folder.resolve("notes.txt");
        try (WatchService service = folder.getFileSystem().newWatchService()) {
            WatchKey key = folder.register(service, ENTRY_CREATE);
            System.out.println(key == folder.register(service, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE));
            Files.createFile(file);
            show(service.take());
            Files.writeString(file, "more", StandardOpenOption.APPEND);
            show(service.take());
            Files.delete(file);
            show(service.take());
            Files.delete(folder);
            show(service.take());
        }
    }

    static void show(WatchKey key) {
        for (WatchEvent<?> event : key.pollEvents())
            System.out.println(event.kind() + " " + event.context());
        System.out.println("valid: " + key.reset());
    }
}
