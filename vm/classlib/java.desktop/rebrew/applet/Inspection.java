package rebrew.applet;

import java.awt.Rectangle;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import rebrew.tools.ClassOutline;

/** `rebrew check`: follows a program's references, without running it, and prints what they need and lack. */
public final class Inspection {
    private static final int NEWEST_VERSION = 61;
    private static final int VERSION_OF_JAVA_0 = 44;
    private static final int MOST_CLASSES = 100_000;

    /** By the start of a reference, what a user should know of code that makes it. */
    private static final Map<String, String> NOTES = Map.of("netscape/javascript/JSObject.getWindow",
            "calls the page's scripts, which needs mayscript on its tag", "java/net/Socket.<init>",
            "opens sockets, which a browser does not have", "java/net/ServerSocket.<init>",
            "opens sockets, which a browser does not have", "java/net/DatagramSocket.<init>",
            "opens sockets, which a browser does not have", "java/lang/Runtime.exec",
            "starts processes, which is never allowed", "java/lang/ProcessBuilder.start",
            "starts processes, which is never allowed", "java/lang/System.load",
            "loads native libraries, which is never allowed", "java/net/URL.open",
            "reads URLs: any host but its own must be in policy.net", "java/io/FileOutputStream.<init>",
            "writes files: an applet needs a signature or policy.files");

    private final ClassPath path;
    private final Map<String, Optional<ClassOutline>> outlines = new HashMap<>();
    private final Deque<ClassOutline> unvisited = new ArrayDeque<>();
    private final Set<String> modules = new TreeSet<>();
    private final Set<String> notes = new TreeSet<>();
    /** Each with the first class that needs it. */
    private final Map<String, String> missing = new TreeMap<>();
    private final Set<String> faults = new TreeSet<>();
    private int ownClasses;
    private int newestVersion;
    private boolean isSigned;

    private Inspection(ClassPath path) {
        this.path = path;
    }

    /** The arguments: a class, or "" for all of the first archive; the code base; codebase_lookup; the archives. */
    public static void main(String[] arguments) {
        URL codeBase = AppletTag.address(arguments[1]);
        List<String> archives = Arrays.asList(arguments).subList(3, arguments.length);
        Map<String, String> parameters = Map.of("codebase_lookup", arguments[2]);
        ClassPath path = new ClassPath(new AppletTag(0, "", codeBase, codeBase, new Rectangle(), archives, parameters));
        System.exit(new Inspection(path).inspect(arguments[0].replace('.', '/')) ? 0 : 1);
    }

    private boolean inspect(String mainClass) {
        if (mainClass.isEmpty()) {
            path.classesOfFirstArchive().forEach(this::find);
        } else if (find(mainClass) == null && faults.isEmpty()) {
            faults.add("the class was not found: " + path.explainAbsence(mainClass + ".class"));
        }
        while (!unvisited.isEmpty() && ownClasses <= MOST_CLASSES) {
            visit(unvisited.remove());
        }
        if (ownClasses > MOST_CLASSES) {
            faults.add("it has more than the " + MOST_CLASSES + " classes that this command follows");
        }
        List<String> archiveFaults = path.openAll();
        if (ownClasses == 0 && mainClass.isEmpty()) {
            faults.addAll(archiveFaults.isEmpty() ? List.of("it holds no classes") : archiveFaults);
        } else if (ownClasses > 0) {
            archiveFaults.forEach(fault -> notes.add("lists an archive in vain: " + fault));
            String release = newestVersion <= 45
                    ? "1.0 or 1.1"
                    : (newestVersion < 49 ? "1." : "") + (newestVersion - VERSION_OF_JAVA_0);
            print("classes", ownClasses + ", for Java " + release + (isSigned ? ", signed" : ""));
            print("modules", String.join(", ", modules));
        }
        notes.forEach(note -> print("note", note));
        faults.forEach(fault -> print("problem", fault));
        missing.forEach((name, user) -> print("missing", name + ", used by " + dotted(user)));
        boolean isWhole = faults.isEmpty() && missing.isEmpty();
        print("result",
                isWhole                    ? "nothing is missing"
                        : faults.isEmpty() ? "it fails only if it comes to use what is missing"
                                           : "it cannot run as it is");
        return isWhole;
    }

    /** Names come from the files, and must not steer the terminal. */
    private static void print(String label, String text) {
        System.out.println("  "
                + (label + ":"
                        + " ".repeat(9))
                        .substring(0, 9)
                + text.replaceAll("\\p{Cc}", "?"));
    }

    private static String dotted(String name) {
        return name.replace('/', '.');
    }

    private void visit(ClassOutline user) {
        for (String name : user.classes) {
            if (find(name) == null) {
                missing.putIfAbsent("class " + dotted(name), user.name);
            }
        }
        for (ClassOutline.Reference reference : user.references) {
            String qualified = reference.owner() + "." + reference.name();
            NOTES.forEach((start, note) -> {
                if (qualified.startsWith(start)) {
                    notes.add(note);
                }
            });
            boolean isPolymorphic = reference.owner().matches("java/lang/invoke/(Method|Var)Handle");
            if (!isPolymorphic
                    && !mayHave(reference.owner(), reference.name() + reference.descriptor(), new TreeSet<>())) {
                missing.putIfAbsent(reference.toString(), user.name);
            }
        }
    }

    /** A class that is missing is reported as that, and not member by member. */
    private boolean mayHave(String owner, String member, Set<String> searched) {
        ClassOutline outline = find(owner);
        if (outline == null || outline.members.contains(member)) {
            return true;
        }
        return searched.add(owner) && outline.supertypes.stream().anyMatch(type -> mayHave(type, member, searched));
    }

    private ClassOutline find(String name) {
        if (!outlines.containsKey(name)) {
            outlines.put(name, Optional.ofNullable(load(name)));
        }
        return outlines.get(name).orElse(null);
    }

    private ClassOutline load(String name) {
        String fileName = name + ".class";
        try {
            byte[] fromLibrary = readFromLibrary(name);
            if (fromLibrary != null) {
                return new ClassOutline(fromLibrary, false);
            }
            ClassPath.Found found = path.findClass(fileName);
            return found == null ? null : admit(fileName, found);
        } catch (IOException unreadable) {
            faults.add(unreadable.getMessage());
            return null;
        }
    }

    private byte[] readFromLibrary(String name) throws IOException {
        if (StandIns.has(dotted(name))) {
            return StandIns.classFile(dotted(name));
        }
        String packageName = dotted(name.substring(0, Math.max(name.lastIndexOf('/'), 0)));
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getPackages().contains(packageName)) {
                try (InputStream file = module.getResourceAsStream(name + ".class")) {
                    modules.add(module.getName());
                    return file == null ? null : file.readAllBytes();
                }
            }
        }
        return null;
    }

    private ClassOutline admit(String fileName, ClassPath.Found found) {
        ClassOutline outline;
        try {
            outline = new ClassOutline(found.bytes(), true);
        } catch (RuntimeException damaged) {
            faults.add(fileName + " is not a class file, or is damaged: " + Contents.describe(found.bytes()));
            return null;
        }
        ownClasses++;
        isSigned |= found.signers() != null;
        newestVersion = Math.max(newestVersion, outline.version);
        if (outline.version > NEWEST_VERSION) {
            faults.add("it is too new: Rebrew runs Java 17 and earlier, so compile it with `javac --release 17`");
        }
        if (outline.hasNativeMethods) {
            notes.add("has native methods, which cannot run, in " + dotted(outline.name));
        }
        unvisited.add(outline);
        return outline;
    }
}
