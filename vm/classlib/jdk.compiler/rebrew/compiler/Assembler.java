package rebrew.compiler;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import rebrew.compiler.Words.Mistake;
import rebrew.compiler.Words.Word;

/** Assembles one file in Jasmin's syntax. A mistake costs only its own line, so that all of them are reported. */
final class Assembler {
    private static final int MOST_MISTAKES = 100;
    private static final Pattern VERIFIER_LOCATION =
            Pattern.compile("Location:\\s+(\\S+)\\.(\\S+) @(\\d+): .*\\s+Reason:\\s+(.*)");
    private static final Map<String, Integer> FLAGS = Map.ofEntries(Map.entry("public", Opcodes.ACC_PUBLIC),
            Map.entry("private", Opcodes.ACC_PRIVATE), Map.entry("protected", Opcodes.ACC_PROTECTED),
            Map.entry("static", Opcodes.ACC_STATIC), Map.entry("final", Opcodes.ACC_FINAL),
            Map.entry("super", Opcodes.ACC_SUPER), Map.entry("synchronized", Opcodes.ACC_SYNCHRONIZED),
            Map.entry("volatile", Opcodes.ACC_VOLATILE), Map.entry("transient", Opcodes.ACC_TRANSIENT),
            Map.entry("bridge", Opcodes.ACC_BRIDGE), Map.entry("varargs", Opcodes.ACC_VARARGS),
            Map.entry("native", Opcodes.ACC_NATIVE), Map.entry("interface", Opcodes.ACC_INTERFACE),
            Map.entry("abstract", Opcodes.ACC_ABSTRACT), Map.entry("fpstrict", Opcodes.ACC_STRICT),
            Map.entry("synthetic", Opcodes.ACC_SYNTHETIC), Map.entry("enum", Opcodes.ACC_ENUM));

    private final String file;
    private final String text;
    private final List<Problem> problems;
    private final ClassNode type = new ClassNode();
    /** By name and descriptor. */
    private final Map<String, MethodAssembler> methods = new HashMap<>();
    private final Set<String> fields = new HashSet<>();
    private Word declaration = new Word("", false, 0, 0);
    private MethodAssembler method;
    private int mistakes;

    Assembler(String file, String text, List<Problem> problems) {
        this.file = file;
        this.text = text;
        this.problems = problems;
        // The last version that needs no stack maps, so the verifier infers the types.
        type.version = Opcodes.V1_5;
        type.superName = "java/lang/Object";
        type.sourceFile = file.substring(file.lastIndexOf('/') + 1);
    }

    String binaryName() {
        return type.name.replace('/', '.');
    }

    void assembleInto(Map<String, byte[]> classes) {
        Matcher line = Pattern.compile("([^\r\n]*+)(\r\n?|\n|\\z)").matcher(text);
        for (int number = 1; mistakes < MOST_MISTAKES && line.find(); number++) {
            try {
                read(new Words(text, line.start(1), line.end(1)), number);
            } catch (Mistake mistake) {
                report(mistake);
            }
        }
        if (method != null) {
            report(method.declaration.mistake("this method has no .end method"));
        } else if (type.name == null && mistakes == 0) {
            report(declaration.mistake("the file has no .class or .interface"));
        }
        if (mistakes > 0) {
            return;
        }
        try {
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            if (classes.put(binaryName(), writer.toByteArray()) != null) {
                report(declaration.mistake("duplicate class: " + binaryName()));
            }
        } catch (IndexOutOfBoundsException | IllegalArgumentException tooLarge) {
            report(declaration.mistake(tooLarge.getMessage()));
        }
    }

    private void report(Mistake mistake) {
        mistakes++;
        problems.add(Problem.error(file, mistake.start, mistake.end, mistake.getMessage()));
    }

    /** Only a warning, so that the class can still be run to see the VM refuse it. */
    void warnOf(Throwable rejection) {
        String message = rejection.getClass().getSimpleName() + ": " + rejection.getMessage();
        Word place = declaration;
        Matcher location = VERIFIER_LOCATION.matcher(message);
        if (location.find() && location.group(1).equals(type.name)) {
            place = methods.get(location.group(2)).instructionAt(Integer.parseInt(location.group(3)));
            message = message.substring(0, message.indexOf('\n') + 1) + location.group(4);
        }
        problems.add(new Problem("warning", file, place.start(), place.start(), place.end(), message));
    }

    private void read(Words words, int line) {
        if (!words.hasNext()) {
            return;
        }
        if (method == null) {
            readDirective(words);
        } else if (words.skip(".end")) {
            method.finish().forEach(this::report);
            method = null;
            words.expect("method");
        } else {
            method.read(words, line);
        }
        words.expectEnd();
    }

    private void readDirective(Words words) {
        Word directive = words.word("a directive");
        switch (directive.text()) {
        case ".class" -> declare(words, Opcodes.ACC_SUPER);
        case ".interface" -> declare(words, Opcodes.ACC_INTERFACE | Opcodes.ACC_ABSTRACT);
        case ".super" -> type.superName = words.className();
        case ".implements" -> type.interfaces.add(words.className());
        case ".field" -> readField(words);
        case ".method" -> beginMethod(words);
        // Traces and breakpoints lead to this file, whatever it was made from.
        case ".source" -> words.word("a file's name");
        case ".bytecode" -> {
            String version = words.text("a version, such as 49.0", given -> given.matches("\\d\\d(\\.\\d)?"));
            type.version = Math.min(Integer.parseInt(version.substring(0, 2)), Opcodes.V1_5);
            type.version = type.version <= 45 ? Opcodes.V1_1 : type.version;
        }
        default ->
            throw directive.mistake(directive.text().startsWith(".")
                            ? "expected .class, .interface, .super, .implements, .field, .method, .source or .bytecode"
                            : "an instruction belongs between .method and .end method");
        }
    }

    private static int readFlags(Words words, int wordsAfter) {
        int flags = 0;
        while (words.remaining() > wordsAfter && words.nextIsAmong(FLAGS.keySet())) {
            flags |= FLAGS.get(words.word("a flag").text());
        }
        return flags;
    }

    private void declare(Words words, int flags) {
        if (type.name != null) {
            throw words.last().mistake("a file holds only one class");
        }
        type.access = flags | readFlags(words, 1);
        type.name = words.className();
        declaration = words.last();
    }

    private void readField(Words words) {
        int flags = readFlags(words, 2);
        Word name = words.word("a field's name");
        String descriptor = words.fieldDescriptor();
        Object value = words.skip("=") ? words.literal("a number or a string", descriptor.charAt(0)) : null;
        if (!fields.add(name.text() + " " + descriptor)) {
            throw name.mistake("this field is already defined");
        }
        type.visitField(flags, name.text(), descriptor, null, value);
    }

    private void beginMethod(Words words) {
        // Even after a mistake on this line, the lines that follow are a method's.
        MethodNode node = new MethodNode(0, "?", "()V", null, null);
        method = new MethodAssembler(node, words.last());
        node.access = readFlags(words, 1);
        String[] signature = words.method("main([Ljava/lang/String;)V");
        node.name = signature[0];
        node.desc = signature[1];
        if (methods.put(words.last().text(), method) != null) {
            throw words.last().mistake("this method is already defined");
        }
        type.methods.add(node);
    }
}
