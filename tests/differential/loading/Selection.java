// uses: Assembler MemoryLoader
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded hierarchies that javac would refuse: each call finds the same method as on java, or the same error. */
public class Selection {
    static final String OBJECT = "java/lang/Object";
    static final String[] CLASS_FLAGS = {null, null, "public", "public", "protected", "", "", "private",
            "public abstract", "abstract", "public static"};
    static final String[] INTERFACE_FLAGS = {
            null, "public", "public", "public", "public abstract", "public abstract", "private", "public static"};

    /** HotSpot 17 itself crashes on some hierarchies, first at seed 82. */
    public static void main(String[] args) {
        for (int seed = Integer.getInteger("from", 0); seed < Integer.getInteger("to", 80); seed++) {
            System.out.println(seed + new Selection(new Random(seed)).run());
        }
    }

    final Random random;
    final StringBuilder outcomes = new StringBuilder();
    final List<Assembler> interfaces = new ArrayList<>();
    final List<Assembler> classes = new ArrayList<>();
    final List<Assembler> all = new ArrayList<>();

    Selection(Random random) {
        this.random = random;
        for (int index = 0; index < 3; index++) {
            interfaces.add(declare("public interface abstract", "p/I" + index, OBJECT, INTERFACE_FLAGS));
        }
        for (int index = 0; index < 4; index++) {
            String name = (random.nextBoolean() ? "p/C" : "q/C") + index;
            String parent = index == 0 ? OBJECT : classes.get(index - 1).name;
            classes.add(declare("public super", name, parent, CLASS_FLAGS).constructor());
        }
    }

    Assembler declare(String flags, String name, String parent, String[] choices) {
        String[] implemented = interfaces.stream()
                                       .filter(each -> random.nextInt(3) == 0)
                                       .map(each -> each.name)
                                       .toArray(String[] ::new);
        Assembler type = new Assembler(55, flags, name, parent, implemented);
        String methodFlags = choices[random.nextInt(choices.length)];
        if (methodFlags != null && methodFlags.contains("abstract")) {
            type.declare(methodFlags, "m", "()Ljava/lang/Object;");
        } else if (methodFlags != null) {
            type.method(methodFlags, "m", "()Ljava/lang/Object;", "ldc '" + name.substring(2) + ", areturn");
        }
        all.add(type);
        outcomes.append("\n  " + name + List.of(implemented) + " " + methodFlags);
        return type;
    }

    String run() {
        List<Assembler> callers = new ArrayList<>();
        List<String> calls = new ArrayList<>();
        for (int call = 0; call < 12; call++) {
            int level = random.nextInt(classes.size());
            String receiver = classes.get(random.nextInt(level, classes.size())).name;
            String named = classes.get(random.nextInt(level + 1)).name;
            String instruction = switch (call % 6) {
                case 0, 1 -> "invokevirtual " + named;
                case 2, 3 -> "invokeinterface " + interfaces.get(random.nextInt(interfaces.size())).name;
                case 4 -> "invokespecial " + named;
                default -> "pop, invokestatic " + named;
            };
            calls.add(instruction + " on " + receiver);
            String code = "new %1$s, dup, invokespecial %1$s <init> ()V, %2$s m ()Ljava/lang/Object;, areturn";
            if (instruction.startsWith("invokevirtual")) {
                // From a subclass, a protected method would have the verifier refuse the whole class.
                Assembler outsider =
                        new Assembler(55, "public super", (call < 6 ? "p/Caller" : "q/Caller") + call, OBJECT);
                all.add(outsider);
                callers.add(outsider);
            } else {
                callers.add(classes.get(level));
            }
            callers.get(call).method(
                    "public static", "call" + call, "()Ljava/lang/Object;", code.formatted(receiver, instruction));
        }
        MemoryLoader loader = new MemoryLoader(all.toArray(Assembler[] ::new));
        for (int call = 0; call < callers.size(); call++) {
            Object outcome = loader.call(callers.get(call).name.replace('/', '.'), "call" + call);
            outcomes.append("\n  " + callers.get(call).name + ": " + calls.get(call) + ": ")
                    .append(MemoryLoader.classify(outcome).replace("java.lang.", ""));
        }
        return outcomes.toString();
    }
}
