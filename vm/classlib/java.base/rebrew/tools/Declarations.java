package rebrew.tools;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/**
 * `rebrew types`: prints TypeScript declarations for the public classes of the jar on the class path. Each interface
 * lists all of its class's members, as Java's overloading and covariance would not pass TypeScript's `extends`.
 */
public final class Declarations {
    private static final int LARGEST_CLASS = 16 << 20;
    private static final String PREAMBLE = """
            // Declarations for createVM, written by `rebrew types`.

            /** An object of a class that is not declared here, or whatever may be passed as one. */
            type JavaObject = any;

            /** An object of JavaScript's whose methods implement a Java interface. */
            type Implementation<T> = {
              [Name in keyof T]?: T[Name] extends (...values: infer Values) => unknown ? (...values: Values) => unknown : never;
            };
            """;

    private final Map<String, ClassNode> classes = new HashMap<>();
    /** The jar's public classes, with their names in TypeScript. */
    private final Map<String, String> declared = new TreeMap<>();
    private final ScriptTypes types = new ScriptTypes(this::find, declared::get);
    private final StringBuilder text = new StringBuilder(PREAMBLE);

    private Declarations() {}

    public static void main(String[] arguments) throws IOException {
        Declarations declarations = new Declarations();
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            declarations.read(jar);
        } catch (ZipException damaged) {
            System.err.println("it is not a jar, or is damaged: " + damaged.getMessage());
            System.exit(1);
        }
        System.out.print(declarations.write());
    }

    private void read(ZipFile jar) throws IOException {
        for (ZipEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
                try (InputStream file = jar.getInputStream(entry)) {
                    ClassNode node = parse(file);
                    classes.put(node.name, node);
                } catch (RuntimeException damaged) {
                    throw new ZipException(entry.getName() + " is not a class file");
                }
            }
        }
        List<String> names = classes.values()
                                     .stream()
                                     .filter(node -> isPublic(node.access))
                                     .map(node -> node.name)
                                     .sorted()
                                     .toList();
        Set<String> taken = new HashSet<>(List.of("JavaObject", "JavaClasses", "ClassesByName", "Implementation",
                "Promise", "AsyncIterator", "ArrayBuffer", "Symbol"));
        Map<String, Integer> uses = new HashMap<>();
        names.forEach(name -> uses.merge(simpleNameOf(name), 1, Integer::sum));
        for (String name : names) {
            String simple = simpleNameOf(name);
            boolean isPlain = uses.get(simple) == 1 && simple.matches("[A-Z].*") && !simple.matches(".*\\dArray");
            String own = isPlain ? simple : "_" + name.replaceAll("[^\\p{L}\\p{Nd}]", "_");
            while (taken.contains(own) || taken.contains(own + "Class")) {
                own += "_";
            }
            taken.addAll(List.of(own, own + "Class"));
            declared.put(name, own);
        }
    }

    private static String simpleNameOf(String name) {
        return name.substring(name.lastIndexOf('/') + 1).replaceAll("[^\\p{L}\\p{Nd}]", "_");
    }

    private static ClassNode parse(InputStream file) throws IOException {
        return new ClassSkeleton(file.readNBytes(LARGEST_CLASS)).node;
    }

    private static boolean isPublic(int access) {
        return (access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_PUBLIC;
    }

    /** In the jar or the JDK. Null for a class of some other jar. */
    private ClassNode find(String name) {
        if (!classes.containsKey(name)) {
            try (InputStream file = ClassLoader.getPlatformClassLoader().getResourceAsStream(name + ".class")) {
                classes.put(name, file == null ? null : parse(file));
            } catch (IOException unreadable) {
                classes.put(name, null);
            }
        }
        return classes.get(name);
    }

    private void addSupertypes(String name, Set<ClassNode> found) {
        ClassNode node = name == null ? null : find(name);
        if (node != null && found.add(node)) {
            addSupertypes(node.superName, found);
            node.interfaces.forEach(implemented -> addSupertypes(implemented, found));
        }
    }

    private String write() {
        declared.forEach((name, own) -> {
            Set<ClassNode> holders = new LinkedHashSet<>();
            addSupertypes(name, holders);
            text.append("\n/** An instance of ")
                    .append(quoted(name.replace('/', '.')).replace("*", ""))
                    .append(". */\n");
            writeInterface(own, membersOf(find(name), holders, false));
            writeInterface(own + "Class", membersOf(find(name), holders, true));
        });
        text.append("\nexport interface ClassesByName {\n");
        declared.forEach((name, own) -> text.append("  " + quoted(name.replace('/', '.')) + ": " + own + "Class;\n"));
        return text + "}\n\ndeclare module \"rebrew\" {\n  interface JavaClasses extends ClassesByName {}\n}\n";
    }

    private void writeInterface(String name, Set<String> members) {
        text.append("export interface ").append(name).append(" {\n");
        members.forEach(member -> text.append("  ").append(member).append(";\n"));
        text.append("}\n");
    }

    private Set<String> membersOf(ClassNode type, Set<ClassNode> holders, boolean isStatic) {
        Map<String, String> methods = new LinkedHashMap<>();
        Map<String, FieldNode> fields = new TreeMap<>();
        Set<String> lines = new LinkedHashSet<>();
        Set<String> methodNames = new HashSet<>(Set.of("then"));
        for (ClassNode holder : holders) {
            for (MethodNode method : holder.methods) {
                String signature = isPublic(method.access) ? signatureOf(type, holder, method, isStatic) : null;
                if (signature != null) {
                    methods.putIfAbsent(method.name + method.desc.substring(0, method.desc.indexOf(')')), signature);
                    methodNames.add(method.name);
                }
            }
            holder.fields.stream()
                    .filter(field -> isPublic(field.access) && isStatic(field.access) == isStatic)
                    .forEach(field -> fields.putIfAbsent(field.name, field));
            if (!isStatic && holder.name.equals("java/lang/Iterable")) {
                lines.add("[Symbol.asyncIterator](): AsyncIterator<JavaObject>");
            }
        }
        fields.keySet().removeAll(methodNames);
        fields.forEach((name, field) -> {
            lines.add("get " + keyOf(name) + "(): Promise<" + types.result(Type.getType(field.desc)) + ">");
            if ((field.access & Opcodes.ACC_FINAL) == 0) {
                lines.add("set " + keyOf(name) + "(value: " + types.argument(Type.getType(field.desc)) + ")");
            }
        });
        // TypeScript takes the first overload that fits, so those that take anything come last.
        methods.values()
                .stream()
                .sorted((first, second) -> Boolean.compare(isLoose(first), isLoose(second)))
                .forEach(lines::add);
        return lines;
    }

    private static boolean isLoose(String signature) {
        return signature.contains(": JavaObject |") || signature.contains("...");
    }

    private static boolean isStatic(int access) {
        return (access & Opcodes.ACC_STATIC) != 0;
    }

    /** Null if this side of the class does not have it. */
    private String signatureOf(ClassNode type, ClassNode holder, MethodNode method, boolean isStatic) {
        if (method.name.equals("<init>")) {
            boolean isOffered = isStatic && holder == type && (type.access & Opcodes.ACC_ABSTRACT) == 0;
            return isOffered ? "new " + parametersOf(method) + ": Promise<" + declared.get(type.name) + ">" : null;
        }
        boolean isInherited = holder == type || !isStatic || !ScriptTypes.isInterface(holder);
        if (isStatic(method.access) != isStatic || !isInherited || method.name.matches("<clinit>|then")) {
            return null;
        }
        return keyOf(method.name) + parametersOf(method) + ": Promise<" + types.result(Type.getReturnType(method.desc))
                + ">";
    }

    private String parametersOf(MethodNode method) {
        Type[] parameters = Type.getArgumentTypes(method.desc);
        List<String> list = new ArrayList<>();
        for (Type parameter : parameters) {
            String name = "value" + (list.size() + 1);
            boolean isRest = (method.access & Opcodes.ACC_VARARGS) != 0 && list.size() == parameters.length - 1
                    && parameter.getSort() == Type.ARRAY;
            list.add(isRest ? "..." + name + ": (" + types.argument(ScriptTypes.componentOf(parameter)) + ")[]"
                            : name + ": " + types.argument(parameter));
        }
        return "(" + String.join(", ", list) + ")";
    }

    /** Unquoted, `new` would declare a constructor. */
    private static String keyOf(String name) {
        return name.matches("[A-Za-z_$][\\w$]*") && !name.equals("new") ? name : quoted(name);
    }

    private static String quoted(String name) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char next : name.toCharArray()) {
            boolean isPlain = next >= ' ' && next < 0x7f && next != '"' && next != '\\';
            quoted.append(isPlain ? String.valueOf(next) : String.format("\\u%04x", (int) next));
        }
        return quoted.append('"').toString();
    }
}
