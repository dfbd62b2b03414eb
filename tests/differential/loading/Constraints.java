// uses: Assembler MemoryLoader
/** Two loaders that mean different classes by one name may not pass values of it to each other (JVMS 5.3.4). */
public class Constraints {
    static final String OBJECT = "java/lang/Object";

    public static void main(String[] args) {
        for (int loadedFirst = 0; loadedFirst < 4; loadedFirst++) {
            check(loadedFirst, user(OBJECT, "getstatic Base field LValue;, pop"));
            check(loadedFirst, user(OBJECT, "aconst_null, invokestatic Base take ([LValue;)V"));
            check(loadedFirst, user("Base", "nop").method("public", "work", "(LValue;)V", "return"));
            check(loadedFirst, user("Base", "nop").method("private", "work", "(LValue;)V", "return"));
            check(loadedFirst, user(OBJECT, "nop", "Face").method("public", "work", "(LValue;)V", "return"));
        }
    }

    static Assembler user(String parent, String code, String... interfaces) {
        return new Assembler(55, "public super", "User", parent, interfaces)
                .method("public static", "run", "()V", code + ", return");
    }

    /** The bits of loadedFirst say which loaders have their Value before the user runs. */
    static void check(int loadedFirst, Assembler user) {
        Assembler value = new Assembler(55, "public", "Value", OBJECT);
        MemoryLoader parent = new MemoryLoader(value,
                new Assembler(55, "public interface abstract", "Face", OBJECT)
                        .declare("public abstract", "work", "(LValue;)V"),
                new Assembler(55, "public super", "Base", OBJECT)
                        .field("public static", "field", "LValue;")
                        .method("public static", "take", "([LValue;)V", "return")
                        .method("public", "work", "(LValue;)V", "return"));
        MemoryLoader child = new MemoryLoader(parent, value, user);
        if ((loadedFirst & 1) != 0)
            parent.link("Value");
        if ((loadedFirst & 2) != 0)
            child.link("Value");
        System.out.println(MemoryLoader.describe(child.call("User", "run")));
        System.out.println("  " + MemoryLoader.describe(parent.link("Value")));
        System.out.println("  " + MemoryLoader.describe(child.link("Value")));
    }
}
