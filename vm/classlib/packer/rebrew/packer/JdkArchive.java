package rebrew.packer;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * The files that we ship of the JDK that runs this program, stripped and stored in one zip file. They come from its
 * linked image, so they include the method-handle classes that jlink generates.
 */
public final class JdkArchive {
    private static final List<String> JAVA_HOME_PATHS = List.of("conf", "release", "lib/psfontj2d.properties",
            "lib/psfont.properties.ja", "lib/security/blocked.certs", "lib/security/default.policy",
            "lib/security/public_suffix_list.dat", "lib/tzdb.dat");

    private JdkArchive() {}

    /** Arguments: the file to write, and the modules. */
    public static void main(String[] args) throws IOException {
        Path image = Path.of(URI.create("jrt:/"));
        Path home = Path.of(System.getProperty("java.home"));
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(Path.of(args[0]))))) {
            for (String module : List.of(args).subList(1, args.length)) {
                Path root = image.resolve("/modules/" + module);
                for (Entry entry : Sources.readTree(module, root, root)) {
                    store(zip, entry.isClass() ? ClassFiles.stripped(entry) : entry);
                }
            }
            for (String path : JAVA_HOME_PATHS) {
                for (Entry entry : Sources.readTree(Entry.JAVA_HOME, home, home.resolve(path))) {
                    store(zip, entry);
                }
            }
        }
    }

    private static void store(ZipOutputStream zip, Entry entry) throws IOException {
        ZipEntry header = new ZipEntry(entry.module() + "/" + entry.path());
        header.setMethod(ZipEntry.STORED);
        header.setSize(entry.size());
        header.setCrc(Integer.toUnsignedLong(entry.checksum()));
        zip.putNextEntry(header);
        zip.write(entry.bytes());
    }

    /** Entries are read when they are asked for, so the file stays open. */
    static Library read(Path file) throws IOException {
        Library library = new Library();
        ZipFile zip = new ZipFile(file.toFile());
        zip.stream().forEach(header -> {
            String[] parts = header.getName().split("/", 2);
            library.put(Entry.of(parts[0], parts[1], (int) header.getSize(), (int) header.getCrc(), () -> {
                try {
                    return zip.getInputStream(header).readAllBytes();
                } catch (IOException error) {
                    throw new UncheckedIOException(error);
                }
            }));
        });
        return library;
    }
}
