// uses: Assembler MemoryLoader
// gc-stress: 50
import java.util.Set;
import java.util.TreeSet;

/** A method must leave the monitors that it has entered, and no others (JVMS 2.11.10). */
public class UnstructuredLocking {
    static final String ENTER = "aload_0, monitorenter, ";
    static final String EXIT = "aload_0, monitorexit, ";
    static final String ENTER_OTHER = "aload_1, monitorenter, ";
    static final String EXIT_OTHER = "aload_1, monitorexit, ";
    static final String ALLOCATE = "bipush 100, newarray 10, pop, ";
    static final String DIVIDE = "iconst_1, iload_2, idiv, pop, ";
    static final String RETURN = "iconst_1, ireturn, ";

    static final String[] METHODS = {
            ENTER + RETURN,
            ENTER + ENTER + ENTER_OTHER + EXIT + RETURN,
            EXIT + RETURN,
            EXIT + ENTER + RETURN,
            "aconst_null, monitorexit, " + RETURN,
            ENTER + DIVIDE + EXIT + RETURN,
            ENTER + ENTER_OTHER + ALLOCATE + EXIT + ALLOCATE + EXIT_OTHER + RETURN,
            "iload_2, ifeq a, " + ENTER + "a: " + ALLOCATE + "iload_2, ifeq b, " + EXIT + "b: " + RETURN,
            // As many times as the argument says, on objects that only the frame knows.
            "a: iload_2, ifeq b, iconst_0, newarray 10, monitorenter, iinc 2 255, goto a, b: " + ALLOCATE + RETURN,
            ENTER + "a: " + DIVIDE + EXIT + "b: " + RETURN + "h: " + EXIT + "athrow, catch a b h",
            ENTER + "a: " + DIVIDE + EXIT + "b: " + RETURN + "h: " + EXIT + "athrow, catch a b h java/lang/Error",
    };

    public static void main(String[] args) {
        for (String code : METHODS) {
            show("public static", code);
            show("public static synchronized", code);
        }
        // The method can catch the complaint, and still holds the monitor then.
        show("public static", ENTER + "a: " + RETURN + "h: pop, " + EXIT + "iconst_2, ireturn, catch a h h");
    }

    static void show(String flags, String code) {
        MemoryLoader loader = new MemoryLoader(new Assembler(49, "public", "T", "java/lang/Object")
                        .method(flags, "run", "(Ljava/lang/Object;Ljava/lang/Object;I)I", code));
        for (int argument : new int[] {0, 3}) {
            Set<String> outcomes = new TreeSet<>();
            for (int round = 0; round < 3; round++) {
                Object lock = new Object();
                outcomes.add("free " + run(loader, lock, argument));
                synchronized (lock) {
                    outcomes.add("held " + run(loader, lock, argument));
                }
            }
            System.out.println(flags + " " + code + argument + ": " + outcomes);
        }
    }

    static String run(MemoryLoader loader, Object lock, int argument) {
        Object other = new Object();
        return MemoryLoader.classify(loader.call("T", "run", lock, other, argument)) + " " + Thread.holdsLock(lock)
                + " " + Thread.holdsLock(other) + " " + Thread.holdsLock(typeOf(loader));
    }

    static Class<?> typeOf(MemoryLoader loader) {
        try {
            return loader.loadClass("T");
        } catch (ClassNotFoundException absent) {
            throw new AssertionError(absent);
        }
    }
}
