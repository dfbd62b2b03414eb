package rebrew.packer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles our sources into the JDK's modules. Every module sees all of java.base, our part of it included. */
record SourceCompiler(Sources sources, Cache cache) {
    private static final String BASE = "java.base";

    /** Concatenation is inlined because much of this code runs before invokedynamic can be linked. */
    private static final List<String> OPTIONS = List.of("-encoding", UTF_8.name(), "-proc:none", "-implicit:none",
            "-XDstringConcat=inline", "-XDignore.symbol.file", "-Xlint:all,-removal,-exports,-serial",
            Boolean.getBoolean("rebrew.strict") ? "-Werror" : "-Xdiags:verbose");

    List<Entry> compile() throws IOException {
        List<Entry> base = compile(BASE, List.of());
        List<Entry> classes = new ArrayList<>(base);
        for (String module : sources.modules()) {
            if (!module.equals(BASE) && !sources.javaFiles(module).isEmpty()) {
                classes.addAll(compile(module, base));
            }
        }
        return classes;
    }

    private List<Entry> compile(String module, List<Entry> base) throws IOException {
        List<Entry> inputs = Stream.concat(sources.javaFiles(module).stream(), base.stream()).toList();
        return cache.entries(Cache.key("javac " + OPTIONS, inputs), () -> {
            Path scratch = Files.createTempDirectory("rebrew-");
            try {
                return runJavac(module, base, scratch);
            } finally {
                deleteTree(scratch);
            }
        });
    }

    private List<Entry> runJavac(String module, List<Entry> base, Path scratch) throws IOException {
        Path output = scratch.resolve("classes");
        String sourcePath = sources.folders(module).stream().map(Path::toString).collect(joining(File.pathSeparator));
        List<String> arguments = new ArrayList<>(OPTIONS);
        arguments.addAll(List.of("-d", output.toString(), "--patch-module", module + "=" + sourcePath));
        if (!module.equals(BASE)) {
            arguments.addAll(exposeBase(module, base, scratch.resolve(BASE)));
        }
        for (Path folder : sources.folders(module)) {
            Sources.filesUnder(folder)
                    .stream()
                    .map(Path::toString)
                    .filter(f -> f.endsWith(".java"))
                    .forEach(arguments::add);
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[] ::new)) != 0) {
            throw new BuildError("our classes in " + module + " do not compile");
        }
        return Sources.readTree(module, output, output);
    }

    private static List<String> exposeBase(String module, List<Entry> base, Path folder) throws IOException {
        Set<String> packages = new TreeSet<>(ModuleFinder.ofSystem().find(BASE).orElseThrow().descriptor().packages());
        for (Entry entry : base) {
            Files.write(Files.createDirectories(folder.resolve(entry.folder())).resolve(entry.name()), entry.bytes());
            packages.add(entry.folder().replace('/', '.'));
        }
        List<String> arguments = new ArrayList<>(List.of("--patch-module", BASE + "=" + folder));
        packages.forEach(name -> arguments.add("--add-exports=" + BASE + "/" + name + "=" + module));
        return arguments;
    }

    private static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
