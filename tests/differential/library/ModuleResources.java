import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Stream;

/** The JDK's own files, read as resources, through module readers, as jrt: URLs and from the jrt:/ file system. */
public class ModuleResources {
    private static final String FOLDER = "sun/net/www";
    private static final String RESOURCE = FOLDER + "/content-types.properties";

    public static void main(String[] args) throws IOException {
        resources();
        moduleReader();
        urls();
        fileSystem();
    }

    private static void resources() throws IOException {
        for (Class<?> type : new Class<?>[] {Object.class, java.sql.Date.class, com.sun.source.tree.Tree.class}) {
            String name = type.getSimpleName() + ".class";
            System.out.println(type.getModule() + " " + type.getResource(name));
            try (InputStream in = type.getResourceAsStream(name)) {
                System.out.println(HexFormat.of().formatHex(in.readNBytes(8)));
            }
        }
        System.out.println(Object.class.getResource("Missing.class"));
        System.out.println(ClassLoader.getSystemResource(RESOURCE));
    }

    private static void moduleReader() throws IOException {
        ModuleReader reader = ModuleFinder.ofSystem().find("java.transaction.xa").orElseThrow().open();
        System.out.println(reader.list().sorted().toList());
        System.out.println(reader.find("javax/transaction/xa/Xid.class") + " " + reader.find("Xid.class"));
        reader.close();
        try {
            reader.find("module-info.class");
        } catch (IOException closed) {
            System.out.println(closed);
        }
    }

    private static void urls() {
        for (String path : new String[] {"/java.base/" + RESOURCE, "/java.base/none", "/java.base", "/", "/none/a"}) {
            try (InputStream in = new URL("jrt:" + path).openStream()) {
                System.out.println(Arrays.hashCode(in.readAllBytes()));
            } catch (IOException error) {
                System.out.println(error);
            }
        }
    }

    private static void fileSystem() throws IOException {
        Map<String, String> ownHome = Map.of("java.home", System.getProperty("java.home"));
        try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), ownHome)) {
            System.out.println(Files.size(image.getPath("/modules/java.base", RESOURCE)));
        }
        Path root = Path.of(URI.create("jrt:/"));
        for (String folder : new String[] {"/", "/packages/java.lang.ref", "/modules/java.transaction.xa"}) {
            try (Stream<Path> paths = Files.list(root.resolve(folder))) {
                System.out.println(paths.sorted().toList());
            }
        }
        Path link = root.resolve("/packages/sun.net.www/java.base");
        Path file = link.resolve(RESOURCE);
        System.out.println(Files.isSymbolicLink(link) + " " + Files.readSymbolicLink(link) + " " + file.toRealPath());
        System.out.println(Files.size(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
        System.out.println(Files.isDirectory(link.resolve(FOLDER)) + " " + Files.exists(link.resolve("none")));
    }
}
