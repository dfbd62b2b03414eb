package rebrew.compiler;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import rebrew.host.Channel;
import rebrew.snapshot.Snapshot;

/** The main class of the compiler's VM. It answers each request of web/compiler with one message. */
public final class CompileServer {
    private static final ClassPath classPath = new ClassPath();
    private static Javac javac;

    private CompileServer() {}

    /** The build runs this as far as the warm-up, takes a snapshot, and has each VM run it again from there. */
    public static void main(String[] arguments) throws IOException {
        if (Snapshot.point() != Snapshot.NONE) {
            warmUp();
            return;
        }
        while (true) {
            Channel.Message request = Channel.take();
            Channel.post(request.kind(), answer(new Parts.Reader(request.bytes())).toBytes());
        }
    }

    private static void warmUp() throws IOException {
        String sample;
        try (InputStream file = CompileServer.class.getResourceAsStream("sample.txt")) {
            sample = new String(file.readAllBytes(), StandardCharsets.UTF_8);
        }
        // Half-typed programs take other paths through javac.
        for (String source : List.of(sample.replace("i < 3", "j < 3"), sample.replace("i++)", "i++"), sample)) {
            compile(Map.of("Main.java", source), List.of(), new Parts.Writer());
        }
    }

    private static Parts.Writer answer(Parts.Reader request) {
        Parts.Writer answer = new Parts.Writer().add("done");
        try {
            switch (request.text()) {
            case "classpath" -> replaceClassPath(request);
            case "compile" -> compile(readSources(request), readOptions(request), answer);
            default -> answer.add(ClassFiles.list(request.bytes()));
            }
            return answer;
        } catch (IllegalArgumentException | ClassFormatError refusal) {
            return new Parts.Writer().add("refused", refusal.getMessage());
        } catch (IOException | RuntimeException | Error failure) {
            javac = null;
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            return new Parts.Writer().add("failed", trace);
        }
    }

    private static void replaceClassPath(Parts.Reader request) throws IOException {
        if (javac != null) {
            javac.close();
            javac = null;
        }
        classPath.replace(request);
    }

    private static Map<String, String> readSources(Parts.Reader request) {
        Map<String, String> sources = new LinkedHashMap<>();
        for (int count = request.number(); count > 0; count--) {
            sources.put(request.text(), request.text());
        }
        return sources;
    }

    private static List<String> readOptions(Parts.Reader request) {
        List<String> options = new ArrayList<>();
        for (int count = request.number(); count > 0; count--) {
            options.add(request.text());
        }
        return options;
    }

    private static void compile(Map<String, String> sources, List<String> options, Parts.Writer answer)
            throws IOException {
        List<Problem> problems = new ArrayList<>();
        List<Assembler> assemblies = new ArrayList<>();
        Map<String, byte[]> classes = new LinkedHashMap<>();
        Map<String, String> javaSources = new LinkedHashMap<>();
        sources.forEach((file, text) -> {
            if (file.endsWith(".j")) {
                Assembler assembly = new Assembler(file, text, problems);
                assembly.assembleInto(classes);
                assemblies.add(assembly);
            } else {
                javaSources.put(file, text);
            }
        });
        boolean ok = problems.isEmpty();
        if (ok && !javaSources.isEmpty()) {
            if (javac == null) {
                javac = new Javac(classPath.entries());
            }
            ok = javac.compile(javaSources, options, classes, problems);
        }
        if (!ok) {
            classes.clear();
        } else if (!assemblies.isEmpty()) {
            ClassFiles.verify(assemblies, classes, classPath.entries());
        }

        answer.add(ok, problems.size());
        for (Problem problem : problems) {
            answer.add(problem.severity(), problem.file(), problem.position(), problem.start(), problem.end());
            answer.add(problem.message());
        }
        classes.forEach((name, bytes) -> answer.add(name.replace('.', '/').concat(".class"), bytes));
    }
}
