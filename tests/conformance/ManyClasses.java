import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/** Defines classes by the thousand: "drop COUNT", "keep" until there is no room, or "nest" each inside the last. */
public class ManyClasses {
    static final class Definer extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] plugin = new Assembler(55, "public super", "Plugin", "java/lang/Object")
                                .field("static", "state", "Ljava/lang/Object;")
                                .method("static", "<clinit>", "()V",
                                        "bipush 100, newarray 10, putstatic Plugin state Ljava/lang/Object;, return")
                                .toBytes();
        switch (args[0]) {
        case "drop" -> drop(plugin, Integer.parseInt(args[1]));
        case "keep" -> keep();
        default -> nest();
        }
    }

    static void drop(byte[] plugin, int count) throws Exception {
        for (int index = 0; index < count; index += 2) {
            Class.forName("Plugin", true, new Definer().define(plugin).getClassLoader());
            MethodHandles.lookup().defineHiddenClass(plugin, true);
        }
        System.out.println("dropped");
    }

    static void keep() {
        Assembler large = new Assembler(55, "public", "Large", "java/lang/Object");
        byte[] bytes = large.with("Padding", new Assembler.Bytes().u1(new int[500_000])).toBytes();
        List<Class<?>> kept = new ArrayList<>();
        try {
            while (true)
                kept.add(new Definer().define(bytes));
        } catch (OutOfMemoryError exhausted) {
            kept.clear();
            System.out.println(exhausted + ", then " + new Definer().define(bytes));
        }
    }

    static void nest() throws Exception {
        Definer definer = new Definer();
        int depth = 0;
        try {
            for (String parent = "java/lang/Object";; parent = "C" + ++depth) {
                definer.define(new Assembler(55, "public", "C" + (depth + 1), parent).toBytes());
            }
        } catch (StackOverflowError refusal) {
            System.out.println(refusal.getMessage() + ", then " + Class.forName("C" + depth, true, definer));
        }
    }
}
