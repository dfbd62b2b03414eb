package scale;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** `Inputs TARGET CLASSES RESOURCES RESOURCE_BYTES` writes a jar or a folder that holds those, and this package. */
final class Inputs {
    private Inputs() {}

    static String className(int number) {
        return "scale.Part" + Integer.toString(1_000_000 + number).substring(1);
    }

    static String resourceName(int number) {
        return "data/" + number % 100 + "/resource" + number + ".bin";
    }

    private static void addClasses(Map<String, byte[]> files, int count) throws IOException {
        try (Stream<Path> own = Files.list(Path.of(System.getProperty("java.class.path"), "scale"))) {
            for (Path file : own.toList()) {
                files.put("scale/" + file.getFileName(), Files.readAllBytes(file));
            }
        }
        String pattern = new String(files.get("scale/Part000000.class"), StandardCharsets.ISO_8859_1);
        for (int number = 0; number < count; number++) {
            String name = className(number).replace('.', '/');
            files.put(name + ".class", pattern.replace("scale/Part000000", name).getBytes(StandardCharsets.ISO_8859_1));
        }
    }

    private static void writeJar(Path target, Map<String, byte[]> files) throws IOException {
        try (var jar = new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            for (var file : files.entrySet()) {
                jar.putNextEntry(new JarEntry(file.getKey()));
                jar.write(file.getValue());
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        addClasses(files, Integer.parseInt(arguments[1]));
        Random random = new Random(1);
        for (int number = 0; number < Integer.parseInt(arguments[2]); number++) {
            byte[] bytes = new byte[Integer.parseInt(arguments[3])];
            random.nextBytes(bytes);
            files.put(resourceName(number), bytes);
        }
        Path target = Path.of(arguments[0]);
        if (arguments[0].endsWith(".jar")) {
            writeJar(target, files);
            return;
        }
        for (var file : files.entrySet()) {
            Files.createDirectories(target.resolve(file.getKey()).getParent());
            Files.write(target.resolve(file.getKey()), file.getValue());
        }
    }
}
