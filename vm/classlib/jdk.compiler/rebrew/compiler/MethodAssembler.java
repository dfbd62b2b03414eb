package rebrew.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.LabelNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;
import jdk.internal.org.objectweb.asm.util.Printer;
import rebrew.compiler.Words.Mistake;
import rebrew.compiler.Words.Word;

/** The lines between .method and .end method. Each instruction gets the number of its own line. */
final class MethodAssembler {
    private static final int LARGEST_INDEX = 0xffff;
    private static final List<String> ARRAY_TYPES =
            List.of("boolean", "char", "float", "double", "byte", "short", "int", "long");
    private static final Map<String, Integer> OPCODES = new HashMap<>(Map.of("invokenonvirtual", Opcodes.INVOKESPECIAL,
            "int2byte", Opcodes.I2B, "int2char", Opcodes.I2C, "int2short", Opcodes.I2S));

    static {
        for (int opcode = 0; opcode < Printer.OPCODES.length; opcode++) {
            OPCODES.put(Printer.OPCODES[opcode].toLowerCase(Locale.ROOT), opcode);
        }
        OPCODES.putAll(
                Map.of("ldc_w", Opcodes.LDC, "ldc2_w", Opcodes.LDC, "goto_w", Opcodes.GOTO, "jsr_w", Opcodes.JSR));
        OPCODES.keySet().removeAll(List.of("invokedynamic", "wide"));
    }

    /** A switch whose cases are being read. A tableswitch has the key of its first. */
    private record Switch(Word start, Integer firstKey, TreeMap<Integer, Label> cases) {}

    final Word declaration;
    private final MethodNode node;
    private final Map<String, Label> labels = new HashMap<>();
    private final Map<String, Word> definitions = new HashMap<>();
    private final Map<String, Word> firstUses = new LinkedHashMap<>();
    private final Map<LabelNode, Word> instructions = new LinkedHashMap<>();
    private Switch openSwitch;
    private boolean hasLocalsLimit;

    MethodAssembler(MethodNode node, Word declaration) {
        this.node = node;
        this.declaration = declaration;
        node.maxStack = 1;
        labels.put(" start", new Label());
        labels.put(" end", new Label());
    }

    /** Only once the class has been written. */
    Word instructionAt(int offset) {
        Word found = declaration;
        for (Map.Entry<LabelNode, Word> instruction : instructions.entrySet()) {
            found = instruction.getKey().getLabel().getOffset() <= offset ? instruction.getValue() : found;
        }
        return found;
    }

    void read(Words words, int line) {
        if (openSwitch != null) {
            readCase(words);
            return;
        }
        if (node.instructions.size() == 0) {
            node.visitLabel(labels.get(" start"));
        }
        while (words.is(1, ":")) {
            Word name = words.word("a label");
            words.expect(":");
            if (definitions.put(name.text(), name) != null) {
                throw name.mistake("this label is already defined");
            }
            node.visitLabel(labels.computeIfAbsent(name.text(), unused -> new Label()));
        }
        if (!words.hasNext()) {
            return;
        }
        Word whole = words.rest();
        words.skip("wide");
        Word first = words.word("an instruction");
        if (first.text().startsWith(".")) {
            readDirective(first, words);
            return;
        }
        Label start = new Label();
        node.visitLabel(start);
        instructions.put((LabelNode) node.instructions.getLast(), whole);
        node.visitLineNumber(line, start);
        readInstruction(first, words);
    }

    List<Mistake> finish() {
        List<Mistake> mistakes = new ArrayList<>();
        if (openSwitch != null) {
            mistakes.add(openSwitch.start.mistake("this switch has no default"));
        }
        firstUses.forEach((name, use) -> {
            if (!definitions.containsKey(name)) {
                mistakes.add(use.mistake("this method has no label " + name));
            }
        });
        if (instructions.isEmpty()) {
            node.instructions.clear();
        } else {
            node.visitLabel(labels.get(" end"));
        }
        if (!hasLocalsLimit) {
            int argumentSlots = Type.getArgumentsAndReturnSizes(node.desc) >> 2;
            node.maxLocals = Math.max(1, argumentSlots - ((node.access & Opcodes.ACC_STATIC) != 0 ? 1 : 0));
        }
        return mistakes;
    }

    private Label label(Words words) {
        Word name = words.word("a label");
        firstUses.putIfAbsent(name.text(), name);
        return labels.computeIfAbsent(name.text(), unused -> new Label());
    }

    private Label labelAfter(String keyword, Words words) {
        words.expect(keyword);
        return label(words);
    }

    private void readDirective(Word directive, Words words) {
        switch (directive.text()) {
        case ".limit" -> {
            if (words.text("stack or locals", List.of("stack", "locals", "vars")::contains).equals("stack")) {
                node.maxStack = words.number(0, LARGEST_INDEX);
            } else {
                node.maxLocals = words.number(0, LARGEST_INDEX);
                hasLocalsLimit = true;
            }
        }
        // The lines of this file are the ones that the user can see.
        case ".line" -> words.number(0, LARGEST_INDEX);
        case ".throws" -> node.exceptions.add(words.className());
        case ".catch" -> {
            String type = words.skip("all") ? null : words.className();
            node.visitTryCatchBlock(
                    labelAfter("from", words), labelAfter("to", words), labelAfter("using", words), type);
        }
        case ".var" -> {
            int slot = words.number(0, LARGEST_INDEX);
            words.expect("is");
            String name = words.word("a variable's name").text();
            String descriptor = words.fieldDescriptor();
            boolean hasRange = words.hasNext();
            Label start = hasRange ? labelAfter("from", words) : labels.get(" start");
            Label end = hasRange ? labelAfter("to", words) : labels.get(" end");
            node.visitLocalVariable(name, descriptor, null, start, end, slot);
        }
        default -> throw directive.mistake("expected .limit, .var, .catch, .throws, .line or .end method");
        }
    }

    private void readInstruction(Word mnemonic, Words words) {
        String name = mnemonic.text();
        if (name.matches("[ilfda](load|store)_[0-3]")) {
            node.visitVarInsn(OPCODES.get(name.substring(0, name.length() - 2)), name.charAt(name.length() - 1) - '0');
            return;
        }
        int opcode = OPCODES.getOrDefault(name, -1);
        switch (opcode) {
        case -1 -> throw mnemonic.mistake("unknown instruction " + name);
        case Opcodes.BIPUSH -> node.visitIntInsn(opcode, words.number(Byte.MIN_VALUE, Byte.MAX_VALUE));
        case Opcodes.SIPUSH -> node.visitIntInsn(opcode, words.number(Short.MIN_VALUE, Short.MAX_VALUE));
        case Opcodes.LDC ->
            node.visitLdcInsn(name.equals("ldc2_w") ? words.literal("a long or a double", 'J')
                                                    : words.literal("an int, a float or a string", 'L'));
        case Opcodes.ILOAD, Opcodes.LLOAD, Opcodes.FLOAD, Opcodes.DLOAD, Opcodes.ALOAD, Opcodes.ISTORE, Opcodes.LSTORE,
                Opcodes.FSTORE, Opcodes.DSTORE, Opcodes.ASTORE, Opcodes.RET ->
            node.visitVarInsn(opcode, words.number(0, LARGEST_INDEX));
        case Opcodes.IINC ->
            node.visitIincInsn(words.number(0, LARGEST_INDEX), words.number(Short.MIN_VALUE, Short.MAX_VALUE));
        case Opcodes.NEW, Opcodes.ANEWARRAY, Opcodes.CHECKCAST, Opcodes.INSTANCEOF ->
            node.visitTypeInsn(opcode, words.className());
        case Opcodes.NEWARRAY -> {
            String type = words.text("one of " + String.join(", ", ARRAY_TYPES), ARRAY_TYPES::contains);
            node.visitIntInsn(opcode, Opcodes.T_BOOLEAN + ARRAY_TYPES.indexOf(type));
        }
        case Opcodes.MULTIANEWARRAY -> node.visitMultiANewArrayInsn(words.fieldDescriptor(), words.number(1, 255));
        case Opcodes.GETSTATIC, Opcodes.PUTSTATIC, Opcodes.GETFIELD, Opcodes.PUTFIELD -> {
            String[] field = splitMember(words.word("a field, such as java/lang/System/out").text(), words);
            node.visitFieldInsn(opcode, field[0], field[1], words.fieldDescriptor());
        }
        case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL, Opcodes.INVOKESTATIC, Opcodes.INVOKEINTERFACE ->
            readCall(opcode, words);
        case Opcodes.LOOKUPSWITCH -> openSwitch = new Switch(mnemonic, null, new TreeMap<>());
        case Opcodes.TABLESWITCH -> {
            openSwitch = new Switch(mnemonic, words.number(Integer.MIN_VALUE, Integer.MAX_VALUE), new TreeMap<>());
            if (words.hasNext()) {
                words.number(openSwitch.firstKey, Integer.MAX_VALUE);
            }
        }
        default -> {
            if (name.startsWith("if") || opcode == Opcodes.GOTO || opcode == Opcodes.JSR) {
                node.visitJumpInsn(opcode, label(words));
            } else {
                node.visitInsn(opcode);
            }
        }
        }
    }

    private void readCall(int opcode, Words words) {
        String[] signature = words.method("java/io/PrintStream/println(I)V");
        String[] method = splitMember(signature[0], words);
        boolean isInterface = opcode == Opcodes.INVOKEINTERFACE;
        node.visitMethodInsn(opcode, method[0], method[1], signature[1], isInterface);
        if (isInterface && words.hasNext()) {
            words.number(1, 255);
        }
    }

    private static String[] splitMember(String path, Words words) {
        String slashed = path.replace('.', '/');
        int split = slashed.lastIndexOf('/');
        if (split <= 0 || split == slashed.length() - 1) {
            throw words.last().mistake("expected a class and its member, as in java/lang/System/out");
        }
        return new String[] {slashed.substring(0, split), slashed.substring(split + 1)};
    }

    private void readCase(Words words) {
        Switch open = openSwitch;
        if (words.skip("default")) {
            openSwitch = null;
            Label otherwise = labelAfter(":", words);
            Label[] targets = open.cases.values().toArray(new Label[0]);
            if (open.firstKey == null) {
                node.visitLookupSwitchInsn(
                        otherwise, open.cases.keySet().stream().mapToInt(key -> key).toArray(), targets);
            } else if (targets.length == 0) {
                throw open.start.mistake("a tableswitch needs at least one label before its default");
            } else {
                node.visitTableSwitchInsn(open.firstKey, open.cases.lastKey(), otherwise, targets);
            }
        } else if (open.firstKey != null) {
            open.cases.put(open.firstKey + open.cases.size(), label(words));
        } else if (open.cases.put(words.number(Integer.MIN_VALUE, Integer.MAX_VALUE), labelAfter(":", words)) != null) {
            throw words.last().mistake("this key already has a case");
        }
    }
}
