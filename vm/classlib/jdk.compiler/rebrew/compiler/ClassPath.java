package rebrew.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The caller's class path, copied into the VM's private files so that the VM outlives any one class path. */
final class ClassPath {
    private final List<Path> entries = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();
    private int lastFolder;

    List<Path> entries() {
        return entries;
    }

    /** Each entry is a count of files, and then their paths and contents. A file with no path is a jar. */
    void replace(Parts.Reader request) throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        files.clear();
        entries.clear();
        for (int entryCount = request.number(); entryCount > 0; entryCount--) {
            Path folder = Files.createDirectories(Path.of("/tmp", Integer.toString(++lastFolder)));
            Path entry = folder;
            for (int fileCount = request.number(); fileCount > 0; fileCount--) {
                String name = request.text();
                Path file = Path.of(folder.toString(), name).normalize();
                if (name.isEmpty()) {
                    entry = file = folder.resolve("classpath[" + entries.size() + "].jar");
                } else if (!file.startsWith(folder)) {
                    throw new IllegalArgumentException("\"" + name + "\" leads out of its class path entry");
                }
                Files.createDirectories(file.getParent());
                files.add(Files.write(file, request.bytes()));
            }
            entries.add(entry);
        }
    }
}
