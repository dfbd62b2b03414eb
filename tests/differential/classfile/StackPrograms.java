// uses: Assembler MemoryLoader
// gc-stress: 500
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Seeded programs that use the operand stack as no compiler does: every shuffle, variables overwritten while their
 * old values wait on the stack, and jumps, loops and locks with operands pending.
 */
public class StackPrograms {
    static final String KINDS = "ilfda";
    static final int VARIABLES = 8;
    static final int HASH = VARIABLES;
    static final int COUNTER = HASH + 2;

    /** Name, slots taken, slots that are copied or pass over, and the result by operand slot. */
    static final String[] SHUFFLES = {"pop 1 1 -", "pop2 2 2 -", "dup 1 1 00", "dup_x1 2 1 101", "dup_x2 3 1 2012",
            "dup2 2 2 0101", "dup2_x1 3 2 12012", "dup2_x2 4 2 230123", "swap 2 1 10"};

    /** Code, kinds taken and kind given. */
    static final List<String[]> OPERATIONS = new ArrayList<>();

    static void operations(String taken, String given, String... codes) {
        for (String code : codes)
            OPERATIONS.add(new String[] {code, taken, given});
    }

    static {
        for (String k : "ilfd".split("")) {
            operations(k + k, k, k + "add", k + "sub", k + "mul");
            operations(k, k, k + "neg");
            for (String to : "ilfd".replace(k, "").split(""))
                operations(k, to, k + "2" + to);
        }
        for (String k : "il".split("")) {
            String odd = k + "const_1, " + k + "or, ";
            operations(k + k, k, k + "and", k + "or", k + "xor", odd + k + "div", odd + k + "rem");
            operations(k + "i", k, k + "shl", k + "shr", k + "ushr");
        }
        for (String k : "fd".split("")) {
            operations(k + k, k, k + "div", k + "rem");
            operations(k + k, "i", k + "cmpl", k + "cmpg");
        }
        operations("i", "i", "i2b", "i2c", "i2s");
        operations("ll", "i", "lcmp");
        operations("a", "i", "instanceof java/lang/String");
        operations("a", "a", "checkcast java/lang/Object");
        operations("l", "a", "invokestatic java/lang/Long toString (J)Ljava/lang/String;");
        operations("di", "d", "invokestatic java/lang/Math scalb (DI)D");
    }

    final Random random;
    final StringBuilder code = new StringBuilder();
    /** One letter a slot; a dash is the second half of a long or double. */
    String stack = "";

    final char[] variables = "il-d-fa-".toCharArray();
    int labels;

    StackPrograms(long seed) {
        random = new Random(seed);
    }

    static String slots(String kinds) {
        return kinds.replace("l", "l-").replace("d", "d-");
    }

    void emit(String text) {
        code.append(text).append(", ");
    }

    String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    void push(char kind) {
        int variable = random.nextInt(VARIABLES);
        for (int tries = 0; tries < 6 && variables[variable] != kind; tries++)
            variable = random.nextInt(VARIABLES);
        if (variables[variable] == kind)
            emit(kind + "load" + (variable < 4 ? pick(" ", "_") : " ") + variable);
        else if (kind == 'i')
            emit(pick("iconst_m1", "iconst_5", "bipush -77", "sipush -32768", "ldc_w 32768", "ldc_w -987654321"));
        else if (kind == 'l')
            emit(pick("lconst_1", "ldc2_w -81985529216486895L"));
        else if (kind == 'f')
            emit(pick("fconst_0", "fconst_2", "ldc_w -1.5e10f"));
        else if (kind == 'd')
            emit(pick("dconst_0", "dconst_1", "ldc2_w 3.25e19d"));
        else
            emit(pick("aconst_null", "ldc_w 'text"));
        stack += slots("" + kind);
    }

    char pop() {
        int size = stack.endsWith("-") ? 2 : 1;
        char kind = stack.charAt(stack.length() - size);
        stack = stack.substring(0, stack.length() - size);
        return kind;
    }

    void store() {
        char kind = pop();
        String taken = slots("" + kind);
        int variable = random.nextInt(VARIABLES - 1);
        if (variable > 0 && "ld".indexOf(variables[variable - 1]) >= 0)
            variables[variable - 1] = '-';
        taken.getChars(0, taken.length(), variables, variable);
        emit(random.nextInt(8) == 0 ? "wide " + kind + "store " + variable : kind + "store " + variable);
    }

    void shuffle() {
        String[] shuffle = pick(SHUFFLES).split(" ");
        int base = stack.length() - Integer.parseInt(shuffle[1]);
        if (base < 0 || stack.charAt(base) == '-' || stack.charAt(stack.length() - Integer.parseInt(shuffle[2])) == '-')
            return;
        String taken = stack.substring(base);
        stack = stack.substring(0, base);
        for (char digit : shuffle[3].replace("-", "").toCharArray())
            stack += taken.charAt(digit - '0');
        emit(shuffle[0]);
    }

    void operate() {
        String[] operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
        String taken = operation[1];
        if (!stack.endsWith(slots(taken))) {
            int present = stack.endsWith(slots(taken.substring(0, 1))) ? 1 : 0;
            for (char kind : taken.substring(present).toCharArray())
                push(kind);
        }
        stack = stack.substring(0, stack.length() - slots(taken).length()) + slots(operation[2]);
        emit(operation[0]);
    }

    /** Code that leaves the kinds as they were, so that it may be skipped or repeated. */
    void change() {
        for (int variable = 0; variable < VARIABLES; variable++) {
            if (variables[variable] == 'i')
                emit("iinc " + variable + " " + random.nextInt(-128, 128));
        }
        if (!stack.isEmpty()) {
            char kind = pop();
            emit(slots("" + kind).length() == 2 ? "pop2" : "pop");
            push(kind);
        }
    }

    void jump() {
        String label = "l" + labels++;
        String test = pick("eq", "ne", "lt", "ge", "gt", "le");
        switch (random.nextInt(6)) {
        case 0 -> branch("i", "if" + test + " " + label);
        case 1 -> branch("ii", "if_icmp" + test + " " + label);
        case 2 -> branch("a", pick("ifnull ", "ifnonnull ") + label);
        case 3 -> branch("aa", pick("if_acmpeq ", "if_acmpne ") + label);
        case 4 -> {
            String cases = pick("tableswitch %s 5 %1$sn", "lookupswitch %sn -77 %1$s 5 %1$s");
            branch("i", (cases + ", %1$sn:").formatted(label));
        }
        default -> {
            emit("iconst_3, istore %d, %s %st, %3$sb:".formatted(COUNTER, pick("goto", "goto_w"), label));
            change();
            emit("%st: iinc %d -1, iload %2$d, ifgt %1$sb".formatted(label, COUNTER));
            return;
        }
        }
        change();
        emit(label + ":");
    }

    void branch(String kinds, String instruction) {
        for (char kind : kinds.toCharArray())
            push(kind);
        stack = stack.substring(0, stack.length() - kinds.length());
        emit(instruction);
    }

    void hashTop() {
        emit(switch (pop()) {
            case 'i' -> "i2l";
            case 'f' -> "invokestatic java/lang/Float floatToIntBits (F)I, i2l";
            case 'd' -> "invokestatic java/lang/Double doubleToLongBits (D)J";
            case 'a' -> "invokestatic java/util/Objects hashCode (Ljava/lang/Object;)I, i2l";
            default -> "nop";
        });
        emit("lload %d, ldc2_w 31L, lmul, ladd, lstore %1$d".formatted(HASH));
    }

    String generate() {
        emit("lconst_0, lstore " + HASH);
        for (int count = 0; count < 80; count++) {
            int choice = stack.length() < 2 ? 0 : stack.length() > 12 ? 11 : random.nextInt(12);
            if (choice < 2)
                push(KINDS.charAt(random.nextInt(KINDS.length())));
            else if (choice < 6)
                shuffle();
            else if (choice < 8)
                operate();
            else if (choice < 10)
                store();
            else if (choice < 11)
                jump();
            else
                hashTop();
        }
        for (int variable = 0; variable < VARIABLES; variable++) {
            if (variables[variable] == '-')
                continue;
            emit(variables[variable] + "load " + variable);
            stack += slots("" + variables[variable]);
        }
        while (stack.length() > 2)
            hashTop();
        return code + "lload " + HASH + ", lreturn";
    }

    public static void main(String[] args) {
        int count = args.length > 0 ? Integer.parseInt(args[0]) : 150;
        for (int seed = 0; seed < count; seed++) {
            Assembler program = new Assembler(49, "public", "T", "java/lang/Object");
            program.declare(seed % 3 == 0 ? "public static synchronized" : "public static", "run",
                    "(IJDFLjava/lang/Object;)J", program.code(32, COUNTER + 1, new StackPrograms(seed).generate()));
            MemoryLoader loader = new MemoryLoader(program);
            System.out.println(seed + " " + loader.call("T", "run", 5, -3L << 40, 0.75, -2.5f, "text") + " "
                    + loader.call("T", "run", -77, 9L, Double.NaN, 1e-3f, null));
        }
    }
}
