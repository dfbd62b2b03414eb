import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** java.nio.file and FileChannel. */
public class NioFiles {
    static Path root;

    static void show(String label, Callable<Object> action) {
        Object outcome;
        try {
            outcome = action.call();
        } catch (Exception e) {
            outcome = e;
        }
        System.out.println(label + ": " + String.valueOf(outcome).replace(root.toString(), "ROOT"));
    }

    public static void main(String[] arguments) throws IOException {
        root = Files.createTempDirectory("nio").toRealPath();
        Path folder = Files.createDirectories(root.resolve("a/b"));
        Path file = Files.write(folder.resolve("lines.txt"), List.of("one", "two"));
        show("lines", () -> Files.readAllLines(file) + " " + Files.size(file));
        show("exists already", () -> Files.createFile(file));
        show("missing", () -> Files.readString(root.resolve("none")));
        show("not empty", () -> Files.deleteIfExists(folder));
        show("not a folder", () -> Files.list(file));
        show("read a folder", () -> Files.readAllBytes(folder));
        show("not a link", () -> Files.readSymbolicLink(file));
        show("real path", () -> folder.resolve("../b/./lines.txt").toRealPath());

        Files.setLastModifiedTime(file, FileTime.fromMillis(86_400_001));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Path copy = Files.copy(file, root.resolve("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        show("copied", () -> Files.getLastModifiedTime(copy) + " " + Files.mismatch(file, copy));
        show("permissions", () -> PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)));
        show("same", () -> Files.isSameFile(file, copy) + " " + Files.isSameFile(copy, folder.resolve("../../copy")));
        show("move onto", () -> Files.move(copy, file));
        show("move a folder", () -> Files.move(folder, root.resolve("c")));
        show("store", () -> Files.getFileStore(copy).getUsableSpace() > 0);

        try (FileChannel channel = FileChannel.open(root.resolve("channel"), CREATE_NEW, READ, WRITE)) {
            useChannel(channel);
            useMappings(channel);
            try (FileChannel target = FileChannel.open(copy, WRITE)) {
                show("transfer", () -> channel.transferTo(1, 6, target) + " " + Files.readString(copy).trim());
            }
        }

        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                show("delete", () -> path + " " + Files.deleteIfExists(path));
            }
        }
    }

    static void useChannel(FileChannel channel) throws IOException {
        ByteBuffer[] parts = {
                ByteBuffer.wrap("abc".getBytes()), ByteBuffer.allocateDirect(5).put("defgh".getBytes()).flip()};
        show("gather", () -> channel.write(parts) + " " + channel.position());
        ByteBuffer[] targets = {ByteBuffer.allocate(2), ByteBuffer.allocate(20)};
        show("scatter",
                () -> channel.position(1).read(targets) + " " + targets[1].position() + " " + channel.read(targets));
        show("positioned", () -> channel.write(ByteBuffer.wrap("z".getBytes()), 9000) + " " + channel.position());
        show("truncate", () -> channel.truncate(5000).size());
        try (FileLock lock = channel.lock(0, 4, false)) {
            show("overlapping lock", () -> lock.isValid() + " " + channel.tryLock(2, 4, false));
        }
    }

    static void useMappings(FileChannel channel) throws IOException {
        MappedByteBuffer shared = channel.map(FileChannel.MapMode.READ_WRITE, 2, 4200);
        shared.put(0, (byte) 'X');
        channel.write(ByteBuffer.wrap("Y".getBytes()), 3);
        channel.map(FileChannel.MapMode.PRIVATE, 0, 8).put(0, (byte) '!');
        ByteBuffer start = ByteBuffer.allocate(6);
        channel.read(start, 0);
        show("mapped", () -> new String(start.array()) + " " + (char) shared.force().get(1));
    }
}
