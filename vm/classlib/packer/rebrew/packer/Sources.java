package rebrew.packer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Our own files. Each source folder is named for its module, or is java.home. It holds Java sources, resources, and
 * perhaps module-additions.txt, whose lines add to the module's declaration (see {@link ModuleDescriptors}).
 */
final class Sources {
    private static final String ADDITIONS = "module-additions.txt";

    private final Map<String, List<Path>> folders = new TreeMap<>();
    private final List<Entry> files = new ArrayList<>();

    Sources(List<Path> sourceFolders) throws IOException {
        for (Path folder : sourceFolders) {
            String module = folder.getFileName().toString();
            folders.computeIfAbsent(module, name -> new ArrayList<>()).add(folder);
            files.addAll(readTree(module, folder, folder));
        }
    }

    /** The files at or under {@code start}, with their paths from {@code root}. */
    static List<Entry> readTree(String module, Path root, Path start) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Path file : filesUnder(start)) {
            entries.add(Entry.of(module, root.relativize(file).toString(), Files.readAllBytes(file)));
        }
        return entries;
    }

    static List<Path> filesUnder(Path start) throws IOException {
        try (Stream<Path> paths = Files.walk(start)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }

    Set<String> modules() {
        return folders.keySet();
    }

    List<Path> folders(String module) {
        return folders.get(module);
    }

    List<Entry> javaFiles(String module) {
        return files.stream().filter(file -> file.module().equals(module) && file.name().endsWith(".java")).toList();
    }

    List<Entry> resources() {
        return files.stream().filter(file -> !file.name().endsWith(".java") && !file.path().equals(ADDITIONS)).toList();
    }

    List<String> additions(String module) {
        return files.stream()
                .filter(file -> file.module().equals(module) && file.path().equals(ADDITIONS))
                .flatMap(file -> new String(file.bytes(), UTF_8).lines())
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
    }
}
