package rebrew.packer;

import java.util.function.Supplier;
import java.util.zip.CRC32;

/** One file of a module. Its size and checksum stand for the bytes, so that a chunk already packed need not be read. */
record Entry(String module, String folder, String name, int size, int checksum, Supplier<byte[]> source) {
    /** Stands in a module's place for the files under java.home. */
    static final String JAVA_HOME = "java.home";

    static Entry of(String module, String path, int size, int checksum, Supplier<byte[]> source) {
        int slash = path.lastIndexOf('/');
        String folder = path.substring(0, Math.max(slash, 0));
        return new Entry(module, folder, path.substring(slash + 1), size, checksum, source);
    }

    static Entry of(String module, String path, byte[] bytes) {
        return of(module, path, bytes.length, checksum(bytes), () -> bytes);
    }

    static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        return (int) crc.getValue();
    }

    String path() {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    /** Whether it is a class of some package, as module-info is not. */
    boolean isClass() {
        return name.endsWith(".class") && !folder.isEmpty();
    }

    String className() {
        return folder + "/" + name.substring(0, name.length() - ".class".length());
    }

    byte[] bytes() {
        return source.get();
    }
}
