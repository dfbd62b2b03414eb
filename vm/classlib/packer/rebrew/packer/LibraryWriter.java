package rebrew.packer;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** Writes the index and the chunks, in the layouts that vm/library's headers describe. */
record LibraryWriter(Cache cache) {
    private static final int SIGNATURE = 0x52425231;
    /** Smaller blocks cost less to inflate for one class, and more to download. */
    private static final int BLOCK_SIZE = 96 << 10;
    private static final String INDEX = "index.bin";
    private static final String CLASS_SUFFIX = ".class";

    /** Leaves the folder with these files and no others. */
    void write(Library library, List<Grouping.Chunk> chunks, Path folder) throws IOException {
        Files.createDirectories(folder);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream index = new DataOutputStream(bytes);

        List<String> modules = library.modules();
        index.writeShort(modules.size());
        for (String module : modules) {
            index.writeUTF(module);
        }

        Set<String> fileNames = new HashSet<>(Set.of(INDEX));
        Map<Entry, Integer> chunkOfEntry = new IdentityHashMap<>();
        index.writeShort(chunks.size());
        for (int number = 0; number < chunks.size(); number++) {
            fileNames.add(writeChunk(chunks.get(number), folder, index));
            for (Entry entry : chunks.get(number).entries) {
                chunkOfEntry.put(entry, number);
            }
        }

        writeFolders(library, modules, chunkOfEntry, index);
        Files.write(folder.resolve(INDEX), pack(bytes.toByteArray()));

        for (Path file : Sources.filesUnder(folder)) {
            if (!fileNames.contains(file.getFileName().toString())) {
                Files.delete(file);
            }
        }
    }

    private static void writeFolders(Library library, List<String> modules, Map<Entry, Integer> chunkOfEntry,
            DataOutputStream index) throws IOException {
        ByteArrayOutputStream sharedLengths = new ByteArrayOutputStream();
        ByteArrayOutputStream endings = new ByteArrayOutputStream();
        List<Collection<Entry>> folders = library.folders();
        index.writeShort(folders.size());
        for (Collection<Entry> files : folders) {
            int start = endings.size();
            writeNames(files, sharedLengths, endings);
            Entry first = files.iterator().next();
            index.writeUTF(first.folder());
            index.writeShort(modules.indexOf(first.module()));
            index.writeBoolean(first.module().equals(library.moduleOf(first.folder())));
            index.writeShort(files.size());
            index.writeInt(endings.size() - start);
        }
        for (Collection<Entry> files : folders) {
            for (Entry entry : files) {
                index.writeShort(chunkOfEntry.get(entry));
            }
        }
        sharedLengths.writeTo(index);
        endings.writeTo(index);
    }

    private static void writeNames(
            Collection<Entry> files, ByteArrayOutputStream sharedLengths, ByteArrayOutputStream endings) {
        byte[] previous = {};
        for (Entry entry : files) {
            boolean isClass = entry.name().endsWith(CLASS_SUFFIX);
            byte[] name = entry.name().getBytes(StandardCharsets.UTF_8);
            int end = name.length - (isClass ? CLASS_SUFFIX.length() : 0);
            int shared = Math.min(Arrays.mismatch(previous, name), Math.min(end, 0xff));
            sharedLengths.write(shared);
            endings.write(name, shared, end - shared);
            endings.write(isClass ? 1 : 0);
            previous = name;
        }
    }

    private String writeChunk(Grouping.Chunk chunk, Path folder, DataOutputStream index) throws IOException {
        String key = Cache.key("chunk in blocks of " + BLOCK_SIZE, chunk.entries);
        byte[] file = cache.bytes(key, () -> inBlocks(chunk.entries));
        int checksum = Entry.checksum(file);
        String name = chunk.label + "-" + key.substring(0, 4) + HexFormat.of().toHexDigits(checksum) + ".bin";
        Path path = folder.resolve(name);
        if (!Files.exists(path) || Files.size(path) != file.length) {
            Files.write(path, file);
        }
        index.writeUTF(name);
        index.writeInt(checksum);
        return name;
    }

    private static byte[] inBlocks(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (int start = 0, end = 0; start < entries.size(); start = end) {
            for (int size = 0; end < entries.size() && size < BLOCK_SIZE; end++) {
                size += entries.get(end).size();
            }
            byte[] block = pack(concatenate(entries.subList(start, end)));
            out.writeShort(end - start);
            out.writeInt(block.length);
            out.write(block);
        }
        return bytes.toByteArray();
    }

    private static byte[] concatenate(List<Entry> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Entry entry : entries) {
            out.writeInt(entry.size());
            out.write(entry.bytes());
        }
        return bytes.toByteArray();
    }

    private static byte[] pack(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream header = new DataOutputStream(bytes);
        header.writeInt(SIGNATURE);
        header.writeInt(content.length);
        Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION);
        try (DeflaterOutputStream out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(content);
        }
        deflater.end();
        return bytes.toByteArray();
    }
}
