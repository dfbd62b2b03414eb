package rebrew.host;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** The folders of the VM's own files that stand for what the visitor picked. Any applet may read and write in them. */
public final class PickedFiles {
    private static final AtomicInteger lastFolder = new AtomicInteger();
    /** For each folder, who takes the name and contents of a file that has been written there. */
    private static final Map<String, BiConsumer<String, byte[]>> receivers = new ConcurrentHashMap<>();
    private static final Map<Integer, File> beingWritten = new ConcurrentHashMap<>();

    private PickedFiles() {}

    public static File newFolder() throws IOException {
        File folder = new File("/tmp/picked/" + lastFolder.incrementAndGet());
        if (!folder.mkdirs()) {
            throw new IOException(folder + " could not be made");
        }
        return folder;
    }

    public static void open(File folder, BiConsumer<String, byte[]> receiver) {
        receivers.put(folder.getPath(), receiver);
    }

    /** Whether the path is that of such a folder, or of a file directly in one. */
    public static boolean contains(String path) {
        File file = new File(path);
        return receivers.containsKey(file.getPath()) || isInFolder(file);
    }

    private static boolean isInFolder(File file) {
        return file.getParent() != null && receivers.containsKey(file.getParent()) && !file.getName().equals("..");
    }

    static void noteOpening(int descriptor, byte[] path, boolean writes) {
        if (!receivers.isEmpty()) {
            File file = new File(Paths.decode(path));
            if (writes && isInFolder(file)) {
                beingWritten.put(descriptor, file);
            } else {
                beingWritten.remove(descriptor);
            }
        }
    }

    /** Must be called while the descriptor is still open, before its number can be used again. */
    public static void noteClosing(int descriptor) {
        File file = beingWritten.isEmpty() ? null : beingWritten.remove(descriptor);
        if (file != null) {
            deliver(file);
        }
    }

    static void noteRenaming(byte[] target) {
        if (!receivers.isEmpty()) {
            File file = new File(Paths.decode(target));
            if (isInFolder(file) && file.isFile()) {
                deliver(file);
            }
        }
    }

    private static void deliver(File file) {
        int reader = SystemCalls.open(Paths.encode(file.getPath()), SystemCalls.READ, 0);
        if (reader >= 0) {
            try {
                receivers.get(file.getParent()).accept(file.getName(), Descriptors.drain(reader));
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }
}
