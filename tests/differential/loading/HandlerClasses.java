// uses: Assembler MemoryLoader
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Set;
import java.util.TreeSet;

/** A handler's class is resolved as any other constant is. */
public class HandlerClasses {
    static final String TAKES_THROWABLE = "(Ljava/lang/Throwable;)I";
    static final String THROW = "a: line 1, aload_0, athrow, h: line 2, pop, iconst_1, ireturn,"
            + " g: line 3, pop, iconst_2, ireturn, end:, ";
    static final int ROUNDS = 20;

    static class Twin extends Exception {}

    public static void main(String[] args) throws Exception {
        String[] tables = {
                "catch a h h q/Secret",
                "catch a h h jdk/internal/org/xml/sax/SAXException",
                "catch a h g java/lang/Exception, catch a h h q/Secret",
                // The search goes on from the handler that was refused.
                "catch a h h q/Secret, catch a h g",
                "catch a h h q/Secret, catch h g g java/lang/IllegalAccessError",
        };
        for (String table : tables) {
            MemoryLoader loader = new MemoryLoader(new Assembler(49, "super", "q/Secret", "java/lang/Exception"),
                    new Assembler(49, "public", "p/Main", "java/lang/Object")
                            .method("public static", "run", TAKES_THROWABLE, THROW + table));
            System.out.println(outcomes(loader.loadClass("p.Main"), new Exception()));
        }

        // In a hidden class, its own name means itself, and not the loader's class of that name.
        Twin namesake = new Twin();
        String name = Twin.class.getName();
        // The loop gets the method compiled.
        String code = "iconst_0, istore_1, l: iinc 1 1, iload_1, bipush 10, if_icmplt l, " + THROW + "catch a h h "
                + name + ", catch a h g";
        Assembler twin = new Assembler(49, "public", name, "java/lang/Exception")
                                 .constructor()
                                 .method("public static", "run", TAKES_THROWABLE, code);
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(twin.toBytes(), true).lookupClass();
        System.out.println(outcomes(hidden, (Throwable) hidden.getConstructor().newInstance()));
        System.out.println(outcomes(hidden, namesake));
    }

    static Set<String> outcomes(Class<?> type, Throwable thrown) throws ReflectiveOperationException {
        Method run = type.getMethod("run", Throwable.class);
        Set<String> outcomes = new TreeSet<>();
        for (int round = 0; round < ROUNDS; round++) {
            try {
                outcomes.add("handler " + run.invoke(null, thrown));
            } catch (InvocationTargetException failure) {
                Throwable cause = failure.getCause();
                outcomes.add(MemoryLoader.describe(cause) + " at " + cause.getStackTrace()[0].getLineNumber());
            }
        }
        return outcomes;
    }
}
