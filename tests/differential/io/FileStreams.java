import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** java.io's files: their results, and the exceptions and messages of their faults. */
public class FileStreams {
    static File root;

    static void show(String label, Callable<Object> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception e) {
            System.out.println(label + ": " + e.toString().replace(root.getPath(), "ROOT"));
        }
    }

    public static void main(String[] arguments) throws IOException {
        root = Files.createTempDirectory("streams").toFile();
        File file = new File(root, "data.bin");
        try {
            new FileInputStream(file).close();
        } catch (IOException missing) {
            System.out.println(Arrays.toString(missing.getStackTrace()));
        }
        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write(200);
            out.write("0123456789".getBytes(), 2, 5);
        }
        try (FileOutputStream out = new FileOutputStream(file, true)) {
            out.write("end".getBytes());
            show("append position", out.getChannel()::position);
        }

        FileInputStream in = new FileInputStream(file);
        show("byte", in::read);
        show("skip", () -> in.skip(2) + " " + in.available() + " " + in.skip(-1));
        show("skip before the start", () -> in.skip(-100));
        show("range", () -> in.read(new byte[2], 1, 2));
        show("rest", () -> new String(in.readAllBytes()) + " " + in.read() + " " + in.read(new byte[0]));
        in.close();
        show("closed", in::read);

        try (RandomAccessFile random = new RandomAccessFile(file, "rw")) {
            random.seek(20);
            random.writeLong(-2);
            random.seek(15);
            show("hole", () -> random.readInt() + " " + random.length());
            random.setLength(4);
            show("cut", () -> random.getFilePointer() + " " + random.read());
        }
        try (RandomAccessFile random = new RandomAccessFile(file, "r")) {
            show("write to read-only", () -> {
                random.write(1);
                return "written";
            });
        }

        show("missing", () -> new FileInputStream(new File(root, "none")));
        show("read a folder", () -> new FileInputStream(root));
        show("write a folder", () -> new FileOutputStream(root));
        show("under a file", () -> new FileOutputStream(new File(file, "x")));
        show("no parent", new File(root, "none/x")::createNewFile);

        File deep = new File(root, "a/b");
        show("folders", () -> deep.mkdir() + " " + deep.mkdirs() + " " + deep.mkdirs() + " " + deep.isDirectory());
        show("create", () -> file.createNewFile() + " " + new File(root, "c").createNewFile());
        show("list", () -> new TreeSet<>(Arrays.asList(root.list())).size() + " " + file.list());
        show("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified());
        show("canonical", () -> new File(deep, "../.././c").getCanonicalFile().getName());
        show("executable", () -> file.canExecute() + " " + file.setExecutable(true) + " " + file.canExecute());
        show("rename", () -> file.renameTo(deep) + " " + file.renameTo(new File(root, "c")) + " " + file.exists());
        for (String name : new String[] {"a", "a/b", "a", "c", "c", ""}) {
            show("delete " + name, new File(root, name)::delete);
        }
        show("console", System::console);
    }
}
