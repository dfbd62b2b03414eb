package rebrew.packer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Divides the library into chunks. Each list in the groups folder makes one chunk of the files that a kind of program
 * loads as it starts. What is left is cut up in the order of its packages, and a large resource stands alone.
 */
final class Grouping {
    private static final int CHUNK_SIZE = 384 << 10;
    private static final int LARGE_RESOURCE_SIZE = 16 << 10;

    /** Its entries are in the library's order. */
    static final class Chunk {
        final String label;
        final List<Entry> entries = new ArrayList<>();
        private int size;

        Chunk(String label) {
            this.label = label;
        }
    }

    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<String, Chunk> listed = new HashMap<>();
    private final Map<String, Chunk> fillingForModule = new LinkedHashMap<>();

    private Grouping() {}

    static List<Chunk> chunks(Library library, Path groupsFolder) throws IOException {
        Grouping grouping = new Grouping();
        for (Path list : Sources.filesUnder(groupsFolder)) {
            grouping.readList(list);
        }
        library.folders().forEach(grouping::placeFolder);
        return grouping.chunks.stream().filter(chunk -> !chunk.entries.isEmpty()).toList();
    }

    /** A line is a folder, and names of classes and resources in it. The first list to name a file gets it. */
    private void readList(Path list) throws IOException {
        Chunk chunk = newChunk(list.getFileName().toString().replaceAll("^\\d+-|\\.txt$", ""));
        for (String line : Files.readAllLines(list)) {
            String[] words = line.split(" ");
            for (int index = 1; index < words.length && !line.startsWith("#"); index++) {
                listed.putIfAbsent(words[0] + "/" + words[index], chunk);
            }
        }
    }

    private void placeFolder(Collection<Entry> files) {
        String previousFamily = null;
        for (Entry entry : files) {
            Chunk chunk = listed.get(entry.isClass() ? entry.className() : entry.folder() + "/" + entry.name());
            if (chunk == null && !entry.isClass() && entry.size() > LARGE_RESOURCE_SIZE) {
                chunk = newChunk(entry.module());
            } else if (chunk == null) {
                // A class stays with those nested in it, and a new package need not wait for the chunk to be full.
                String family = familyOf(entry.name());
                int limit = previousFamily == null ? CHUNK_SIZE / 3 : CHUNK_SIZE;
                chunk = fillingForModule.get(entry.module());
                if (chunk == null || chunk.size >= limit && !family.equals(previousFamily)) {
                    chunk = newChunk(entry.module());
                    fillingForModule.put(entry.module(), chunk);
                }
                previousFamily = family;
            }
            chunk.entries.add(entry);
            chunk.size += entry.size();
        }
    }

    private static String familyOf(String fileName) {
        int end = fileName.indexOf(fileName.contains("$") ? '$' : '.');
        return end < 0 ? fileName : fileName.substring(0, end);
    }

    private Chunk newChunk(String label) {
        Chunk chunk = new Chunk(label);
        chunks.add(chunk);
        return chunk;
    }
}
