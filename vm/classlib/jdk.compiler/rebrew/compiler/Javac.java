package rebrew.compiler;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * javac for one class path. Most of a small compilation is reading the library's classes, so the symbols of one are
 * kept for the next, as jshell keeps them.
 */
final class Javac {
    /** Names that were ever seen stay in the tables, so these are renewed from time to time. */
    private static final int USES_OF_SYMBOLS = 500;
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\s*package\\b[^;]*");

    private final MemoryFiles files;
    private final boolean hasClassPath;
    private JavacTaskPool pool;
    private List<Object> poolOutline;
    private int uses;
    /**
     * Its formatter is the command's own, which writes String where a diagnostic by itself would write
     * java.lang.String.
     */
    private Log log;

    Javac(List<Path> classPath) throws IOException {
        StandardJavaFileManager standard = JavacTool.create().getStandardFileManager(null, Locale.ROOT, null);
        standard.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files = new MemoryFiles(standard);
        hasClassPath = !classPath.isEmpty();
    }

    /** Adds to `classes`, which may hold classes that the sources use. */
    boolean compile(
            Map<String, String> sources, List<String> given, Map<String, byte[]> classes, List<Problem> problems) {
        List<Object> outline = outline(sources, classes);
        if (!outline.equals(poolOutline) || ++uses > USES_OF_SYMBOLS) {
            pool = new JavacTaskPool(1);
            poolOutline = outline;
            uses = 0;
        }
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-implicit:none"));
        options.addAll(List.of("-XDdiags.layout=%L%m|%L%m|%L%m", "-XDdiags.showSource=false"));
        options.addAll(given);
        List<JavaFileObject> units = new ArrayList<>();
        sources.forEach((path, text) -> units.add(new MemoryFiles.Source(path, text)));
        files.classes = classes;

        StringWriter remarks = new StringWriter();
        int problemsBefore = problems.size();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> problems.add(describe(diagnostic));
        boolean ok = pool.getTask(remarks, files, listener, options, null, units, task -> {
            log = Log.instance(((BasicJavacTask) task).getContext());
            return task.call();
        });
        if (!ok && problems.size() == problemsBefore) {
            poolOutline = null;
            String cause = remarks.toString().contains("StackOverflowError")
                    ? "the source is nested too deeply for javac"
                    : remarks.toString().strip();
            problems.add(Problem.error("", -1, -1, cause));
        }
        return ok;
    }

    /**
     * The pool forgets the classes of a compilation, but not its packages, nor what they hid on the class path. So
     * symbols are kept only while this stays the same.
     */
    private List<Object> outline(Map<String, String> sources, Map<String, byte[]> classes) {
        List<Object> outline = new ArrayList<>();
        sources.forEach((path, text) -> {
            Matcher declaration = PACKAGE.matcher(text);
            if (path.endsWith("-info.java")) {
                outline.add(new Object());
            } else if (declaration.find() && !outline.contains(declaration.group())) {
                outline.add(declaration.group());
            }
            if (hasClassPath || !classes.isEmpty()) {
                outline.add(path);
            }
        });
        classes.values().forEach(bytes -> outline.add(ByteBuffer.wrap(bytes)));
        return outline;
    }

    private Problem describe(Diagnostic<? extends JavaFileObject> diagnostic) {
        String severity = switch (diagnostic.getKind()) {
            case ERROR -> "error";
            case WARNING, MANDATORY_WARNING -> "warning";
            default -> "note";
        };
        JCDiagnostic own = ((ClientCodeWrapper.DiagnosticSourceUnwrapper) diagnostic).d;
        String file = diagnostic.getSource() instanceof MemoryFiles.Source source ? source.getName() : "";
        return new Problem(severity, file, diagnostic.getPosition(), diagnostic.getStartPosition(),
                diagnostic.getEndPosition(), log.getDiagnosticFormatter().format(own, Locale.ROOT));
    }

    void close() throws IOException {
        files.close();
    }
}
