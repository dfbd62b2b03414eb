// uses: Assembler MemoryLoader
/** A loader's answer counts only if it is a real class of the very name that was asked for (JVMS 5.3.2). */
public class LoaderAnswers {
    static final String OBJECT = "java/lang/Object";
    /** "A", in more bytes than it needs, as old class files may have it. */
    static final String OVERLONG = "\u00c1\u0081";

    public static void main(String[] args) throws Exception {
        for (Class<?> primitive : new Class<?>[] {int.class, void.class}) {
            // As an int[], this would let any number pass for a reference.
            String code = "iconst_1, anewarray " + primitive + ", areturn";
            MemoryLoader loader = answering(primitive, code);
            System.out.println(MemoryLoader.describe(loader.call("Main", "run")));
            try {
                System.out.println(Class.forName(primitive.getName(), false, loader));
            } catch (ClassNotFoundException absent) {
                System.out.println(absent);
            }
        }

        Class<?> plain = define(new Assembler(46, "public", "A", OBJECT));
        Class<?> overlong = define(new Assembler(46, "public", OVERLONG, OBJECT));
        for (Class<?> answer : new Class<?>[] {null, String.class, plain, overlong}) {
            for (String name : new String[] {"A", OVERLONG}) {
                // Rebrew asks no loader for a name that it could not be told.
                if (answer != overlong || name.equals("A")) {
                    String code = "iconst_0, anewarray " + name + ", pop, ldc 'found, areturn";
                    System.out.println(MemoryLoader.classify(answering(answer, code).call("Main", "run")));
                }
            }
        }
    }

    static Class<?> define(Assembler assembler) {
        byte[] bytes = assembler.toBytes();
        return new ClassLoader(null) { final Class<?> defined = defineClass(null, bytes, 0, bytes.length); }.defined;
    }

    static MemoryLoader answering(Class<?> answer, String code) {
        Assembler main =
                new Assembler(46, "public", "Main", OBJECT).method("public static", "run", "()L" + OBJECT + ";", code);
        return new MemoryLoader(main) {
            @Override
            protected Class<?> findClass(String name) {
                return answer;
            }
        };
    }
}
