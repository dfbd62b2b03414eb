package rebrew.compiler;

import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.ClientCodeWrapper;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.PackageSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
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
    private static final Pattern PACKAGE = Pattern.compile("\\bpackage\\s[\\s\\p{javaJavaIdentifierPart}.]*+;");

    private final MemoryFiles files;
    private final boolean hasClassPath;
    private JavacTaskPool pool;
    private Set<String> poolPackages;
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
        Set<String> packages = packagesOf(sources);
        // A class that was read from a class path may refer to the sources' classes, whose symbols do not last.
        boolean standsAlone = !hasClassPath && classes.isEmpty()
                && sources.keySet().stream().noneMatch(path -> path.endsWith("-info.java"));
        if (!standsAlone || !packages.equals(poolPackages) || ++uses > USES_OF_SYMBOLS) {
            pool = new JavacTaskPool(1);
            poolPackages = standsAlone ? packages : null;
            uses = 0;
        }
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-implicit:none"));
        options.addAll(List.of("-XDdiags.layout=%L%m|%L%m|%L%m", "-XDdiags.showSource=false"));
        options.addAll(given);
        List<JavaFileObject> units = new ArrayList<>();
        sources.forEach((path, text) -> units.add(new MemoryFiles.Source(path, text)));
        files.classes = classes;

        StringWriter remarks = new StringWriter();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> problems.add(describe(diagnostic));
        boolean ok = pool.getTask(remarks, files, listener, options, null, units, task -> {
            Context context = ((BasicJavacTask) task).getContext();
            log = Log.instance(context);
            boolean succeeded = task.call();
            forgetSources(Symtab.instance(context));
            return succeeded;
        });
        if (!ok && problems.stream().noneMatch(problem -> problem.severity().equals("error"))) {
            poolPackages = null;
            String cause = remarks.toString().contains("StackOverflowError")
                    ? "the source is nested too deeply for javac"
                    : remarks.toString().strip();
            problems.add(Problem.error("", -1, -1, cause));
        }
        return ok;
    }

    /** Packages cannot be forgotten, so symbols are kept only while the declarations of these stay the same. */
    private static Set<String> packagesOf(Map<String, String> sources) {
        Set<String> declarations = new HashSet<>();
        for (String text : sources.values()) {
            for (Matcher declaration = PACKAGE.matcher(text); declaration.find();) {
                declarations.add(declaration.group());
            }
        }
        return declarations;
    }

    /** The pool forgets only the classes that are still in the syntax trees, and javac moves nested ones out. */
    private static void forgetSources(Symtab symbols) {
        List<ClassSymbol> own = new ArrayList<>();
        for (ClassSymbol type : symbols.getAllClasses()) {
            if (type.classfile == null && type.packge().modle == symbols.unnamedModule) {
                own.add(type);
            }
        }
        for (ClassSymbol type : own) {
            symbols.removeClass(symbols.unnamedModule, type.flatname);
            if (type.owner instanceof PackageSymbol owner && owner.members_field != null) {
                owner.members_field.remove(type);
            }
        }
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
