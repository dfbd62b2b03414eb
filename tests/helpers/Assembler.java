import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes class files that javac would not, checking nothing.
 *
 * <p>Code is text: statements end at a comma, and words at a space. A statement is an instruction, such as {@code
 * getfield A size I}, or one of {@code label:}, {@code catch FROM TO HANDLER [CLASS]}, {@code line N}, {@code bytes
 * N...} and {@code frame LOCAL... | OPERAND...}. A frame's types are I, F, J, D, top, null, this (uninitialised),
 * {@code @label} of a {@code new}, or a class. {@code *} before a method's class makes an InterfaceMethodref.
 */
final class Assembler {
    private static final List<String> FLAGS =
            List.of(("public private protected static final super|synchronized volatile transient native interface "
                    + "abstract strict")
                            .split(" "));
    private static final List<String> FRAME_TYPES = List.of("top", "I", "F", "D", "J", "null", "this");
    private static final List<String> OPCODES = List.of(
            String.join(" ",
                          "nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 "
                                  + "lconst_1",
                          "fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w",
                          typed("ilfda", "load"), typed("ilfda", "load_0 %load_1 %load_2 %load_3"),
                          typed("ilfdabcs", "aload"), typed("ilfda", "store"),
                          typed("ilfda", "store_0 %store_1 %store_2 %store_3"), typed("ilfdabcs", "astore"),
                          "pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap",
                          typed("ilfd", "add", "sub", "mul", "div", "rem", "neg"),
                          typed("il", "shl", "shr", "ushr", "and", "or", "xor"),
                          "iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl "
                                  + "dcmpg",
                          "ifeq ifne iflt ifge ifgt ifle if_icmpeq if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple",
                          "if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch", typed("ilfda", "return"),
                          "return getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic",
                          "invokeinterface invokedynamic new newarray anewarray arraylength athrow checkcast "
                                  + "instanceof",
                          "monitorenter monitorexit wide multianewarray ifnull ifnonnull goto_w jsr_w")
                    .split(" "));

    /** Big-endian output. */
    static final class Bytes extends ByteArrayOutputStream {
        Bytes u1(int... values) {
            for (int value : values)
                write(value);
            return this;
        }

        Bytes u2(int... values) {
            for (int value : values)
                u1(value >> 8, value);
            return this;
        }

        Bytes u4(int... values) {
            for (int value : values)
                u2(value >> 16, value);
            return this;
        }

        Bytes add(Bytes other) {
            writeBytes(other.toByteArray());
            return this;
        }

        Bytes table(List<Bytes> entries) {
            u2(entries.size());
            entries.forEach(this::add);
            return this;
        }
    }

    final String name;
    private final int version;
    private final Bytes pool = new Bytes();
    private final Map<String, Integer> indexes = new HashMap<>();
    private int poolSize = 1;
    private final Bytes header = new Bytes();
    private final String superName;
    private final List<Bytes> fields = new ArrayList<>();
    private final List<Bytes> methods = new ArrayList<>();
    private final List<Bytes> attributes = new ArrayList<>();

    Assembler(int version, String flags, String name, String superName, String... interfaces) {
        this.version = version;
        this.name = name;
        this.superName = superName;
        header.u2(flags(flags), type(name), type(superName), interfaces.length);
        for (String each : interfaces)
            header.u2(type(each));
    }

    private static String typed(String prefixes, String... stems) {
        List<String> names = new ArrayList<>();
        for (String stem : stems) {
            for (String prefix : prefixes.split(""))
                names.add(prefix + stem.replace("%", prefix));
        }
        return String.join(" ", names);
    }

    private static int flags(String words) {
        int flags = 0;
        for (String word : words.split(" ")) {
            for (int bit = 0; bit < FLAGS.size(); bit++) {
                if (List.of(FLAGS.get(bit).split("\\|")).contains(word))
                    flags |= 1 << bit;
            }
        }
        return flags;
    }

    int constant(Bytes entry) {
        return indexes.computeIfAbsent(entry.toString(0), key -> {
            pool.add(entry);
            int index = poolSize;
            poolSize += key.charAt(0) == 5 || key.charAt(0) == 6 ? 2 : 1;
            return index;
        });
    }

    int utf8(String text) {
        return constant(new Bytes().u1(1).u2(text.length()).u1(text.chars().toArray()));
    }

    int type(String className) {
        return constant(new Bytes().u1(7).u2(utf8(className)));
    }

    int member(int tag, String holder, String memberName, String descriptor) {
        int nameAndType = constant(new Bytes().u1(12).u2(utf8(memberName), utf8(descriptor)));
        return constant(new Bytes().u1(tag).u2(type(holder), nameAndType));
    }

    Bytes attribute(String attributeName, Bytes body) {
        return new Bytes().u2(utf8(attributeName)).u4(body.size()).add(body);
    }

    Assembler with(String attributeName, Bytes body) {
        attributes.add(attribute(attributeName, body));
        return this;
    }

    /** Adds an attribute that counts and lists classes. */
    Assembler listing(String attributeName, String... classNames) {
        int[] types = Arrays.stream(classNames).mapToInt(this::type).toArray();
        return with(attributeName, new Bytes().u2(types.length).u2(types));
    }

    Assembler field(String flags, String fieldName, String descriptor, Bytes... own) {
        fields.add(new Bytes().u2(flags(flags), utf8(fieldName), utf8(descriptor)).table(List.of(own)));
        return this;
    }

    Assembler declare(String flags, String methodName, String descriptor, Bytes... own) {
        methods.add(new Bytes().u2(flags(flags), utf8(methodName), utf8(descriptor)).table(List.of(own)));
        return this;
    }

    Assembler method(String flags, String methodName, String descriptor, String text) {
        return declare(flags, methodName, descriptor, code(8, 8, text));
    }

    Assembler constructor() {
        return method("public", "<init>", "()V", "aload_0, invokespecial " + superName + " <init> ()V, return");
    }

    Bytes code(int maxStack, int maxLocals, String text, Bytes... own) {
        Map<String, Integer> labels = new HashMap<>();
        new Code(labels, text);
        Code code = new Code(labels, text);
        List<Bytes> all = new ArrayList<>(List.of(own));
        if (!code.frames.isEmpty())
            all.add(attribute("StackMapTable", new Bytes().table(code.frames)));
        if (!code.lines.isEmpty())
            all.add(attribute("LineNumberTable", new Bytes().table(code.lines)));
        Bytes body = new Bytes().u2(maxStack, maxLocals).u4(code.out.size()).add(code.out);
        return attribute("Code", body.table(code.handlers).table(all));
    }

    byte[] toBytes() {
        Bytes file = new Bytes().u4(0xCAFEBABE).u2(version == 45 ? 3 : 0, version, poolSize);
        return file.add(pool).add(header).table(fields).table(methods).table(attributes).toByteArray();
    }

    /** One pass over a method's text. The first finds the labels. */
    private final class Code {
        final Bytes out = new Bytes();
        final List<Bytes> handlers = new ArrayList<>();
        final List<Bytes> frames = new ArrayList<>();
        final List<Bytes> lines = new ArrayList<>();
        private final Map<String, Integer> labels;
        private int lastFrame = -1;

        Code(Map<String, Integer> labels, String text) {
            this.labels = labels;
            for (String statement : text.split(",")) {
                List<String> words = List.of(statement.strip().split(" "));
                if (words.get(0).endsWith(":")) {
                    labels.put(words.get(0).replace(":", ""), out.size());
                    words = words.subList(1, words.size());
                }
                if (!words.isEmpty())
                    statement(words.get(0), words.subList(1, words.size()));
            }
        }

        private int at(String label) {
            return labels.getOrDefault(label, 0);
        }

        private void statement(String word, List<String> rest) {
            switch (word) {
            case "" -> {
            }
            case "bytes" -> rest.forEach(value -> out.u1(Integer.parseInt(value)));
            case "line" -> lines.add(new Bytes().u2(out.size(), Integer.parseInt(rest.get(0))));
            case "catch" -> {
                int caught = rest.size() > 3 ? type(rest.get(3)) : 0;
                handlers.add(new Bytes().u2(at(rest.get(0)), at(rest.get(1)), at(rest.get(2)), caught));
            }
            case "frame" -> {
                int bar = rest.indexOf("|");
                Bytes frame = new Bytes().u1(255).u2(out.size() - lastFrame - 1);
                frames.add(frame.table(types(rest.subList(0, bar))).table(types(rest.subList(bar + 1, rest.size()))));
                lastFrame = out.size();
            }
            default -> instruction(word, rest);
            }
        }

        private List<Bytes> types(List<String> words) {
            List<Bytes> types = new ArrayList<>();
            for (String word : words) {
                if (FRAME_TYPES.contains(word))
                    types.add(new Bytes().u1(FRAME_TYPES.indexOf(word)));
                else if (word.startsWith("@"))
                    types.add(new Bytes().u1(8).u2(at(word.substring(1))));
                else
                    types.add(new Bytes().u1(7).u2(type(word)));
            }
            return types;
        }

        private void instruction(String word, List<String> rest) {
            int start = out.size();
            if (!OPCODES.contains(word))
                throw new IllegalArgumentException(word);
            String first = rest.isEmpty() ? "" : rest.get(0);
            if (word.equals("wide")) {
                out.u1(OPCODES.indexOf(word), OPCODES.indexOf(first));
                rest.subList(1, rest.size()).forEach(value -> out.u2(Integer.parseInt(value)));
                return;
            }
            out.u1(OPCODES.indexOf(word));
            switch (word) {
            case "sipush" -> out.u2(Integer.parseInt(first));
            case "ldc" -> out.u1(literal(first));
            case "ldc_w", "ldc2_w" -> out.u2(literal(first));
            case "goto_w", "jsr_w" -> out.u4(at(first) - start);
            case "new", "anewarray", "checkcast", "instanceof" -> out.u2(type(first));
            case "multianewarray" -> out.u2(type(first)).u1(Integer.parseInt(rest.get(1)));
            case "getstatic", "putstatic", "getfield", "putfield" -> out.u2(member(9, first, rest.get(1), rest.get(2)));
            case "invokevirtual", "invokespecial", "invokestatic" ->
                out.u2(member(first.startsWith("*") ? 11 : 10, first.replace("*", ""), rest.get(1), rest.get(2)));
            case "invokeinterface" ->
                out.u2(member(11, first, rest.get(1), rest.get(2)))
                        .u1(rest.size() > 3 ? Integer.parseInt(rest.get(3)) : 1, 0);
            case "tableswitch", "lookupswitch" -> cases(start, word.startsWith("table"), rest);
            default -> {
                if (word.startsWith("if") || word.equals("goto") || word.equals("jsr"))
                    out.u2(at(first) - start);
                else
                    rest.forEach(value -> out.u1(Integer.parseInt(value)));
            }
            }
        }

        /** {@code DEFAULT LOW LABEL...} or {@code DEFAULT KEY LABEL KEY LABEL...}. */
        private void cases(int start, boolean isTable, List<String> rest) {
            while (out.size() % 4 != 0)
                out.u1(0);
            out.u4(at(rest.get(0)) - start);
            if (!isTable)
                out.u4(rest.size() / 2);
            for (int index = 1; index < rest.size(); index++) {
                boolean isKey = isTable ? index == 1 : index % 2 == 1;
                out.u4(isKey ? Integer.parseInt(rest.get(index)) : at(rest.get(index)) - start);
                if (isKey && isTable)
                    out.u4(Integer.parseInt(rest.get(1)) + rest.size() - 3);
            }
        }

        /** A number as in Java, {@code 'text}, or a class. */
        private int literal(String word) {
            if (word.startsWith("'"))
                return constant(new Bytes().u1(8).u2(utf8(word.substring(1))));
            if (Character.isLetter(word.charAt(0)) || word.startsWith("["))
                return type(word);
            if (word.endsWith("f"))
                return constant(new Bytes().u1(4).u4(Float.floatToIntBits(Float.parseFloat(word))));
            if (!word.endsWith("L") && !word.endsWith("d"))
                return constant(new Bytes().u1(3).u4(Integer.parseInt(word)));
            boolean isLong = word.endsWith("L");
            long bits =
                    isLong ? Long.parseLong(word.replace("L", "")) : Double.doubleToLongBits(Double.parseDouble(word));
            return constant(new Bytes().u1(isLong ? 5 : 6).u4((int) (bits >> 32), (int) bits));
        }
    }
}
