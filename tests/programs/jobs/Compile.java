import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * For the compilers: the first argument names one, and the rest are its own. Prints its messages, and each class file's
 * size and hash. Scala's program is then run.
 */
public final class Compile {
    private Compile() {}

    public static void main(String[] args) throws Exception {
        Path output = Files.createTempDirectory("classes");
        String[] arguments =
                Stream.concat(Stream.of("-d", output.toString()), Stream.of(args).skip(1)).toArray(String[] ::new);
        PrintWriter messages = new PrintWriter(System.out, true);
        boolean compiled = switch (args[0]) {
            case "javac" -> com.sun.tools.javac.Main.compile(arguments, messages) == 0;
            case "ecj" -> compileWithEcj(arguments, messages);
            default -> compileWithScalac(arguments);
        };
        if (!compiled) {
            System.exit(1);
        }
        List<Path> files;
        try (Stream<Path> all = Files.walk(output)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            System.out.println(output.relativize(file) + " " + bytes.length + " " + Arrays.hashCode(bytes));
        }
        if (args[0].equals("scalac")) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {output.toUri().toURL()})) {
                loader.loadClass("Algebra").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            }
        }
    }

    /** By reflection, so that each compiler runs without the others' jars. */
    private static boolean compileWithEcj(String[] arguments, PrintWriter messages)
            throws ReflectiveOperationException {
        Class<?> type = Class.forName("org.eclipse.jdt.internal.compiler.batch.Main");
        Object compiler = type.getConstructor(PrintWriter.class, PrintWriter.class, boolean.class)
                                  .newInstance(messages, messages, false);
        return (boolean) type.getMethod("compile", String[].class).invoke(compiler, (Object) arguments);
    }

    private static boolean compileWithScalac(String[] arguments) throws ReflectiveOperationException {
        Class<?> compiler = Class.forName("scala.tools.nsc.Main");
        compiler.getMethod("process", String[].class).invoke(null, (Object) arguments);
        Object reporter = compiler.getMethod("reporter").invoke(null);
        return !(boolean) reporter.getClass().getMethod("hasErrors").invoke(reporter);
    }
}
