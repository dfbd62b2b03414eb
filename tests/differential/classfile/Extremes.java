// uses: Assembler MemoryLoader
import java.lang.invoke.MethodHandles;

/** Legal classes at the edges of the format. */
public class Extremes {
    static final String OBJECT = "java/lang/Object";

    public static void main(String[] args) {
        throwFarDown();
        callWithLongestDescriptor();
        inheritDiamonds();
    }

    /** Each byte of these becomes several instructions of the VM's own. */
    static void throwFarDown() {
        String operand = "iload_0, ineg, ";
        String code =
                "line 1, " + operand.repeat(4) + "dup2_x2, pop2, ".repeat(32000) + "line 2, iload_0, idiv, return";
        Assembler tested = new Assembler(55, "public", "T", OBJECT).method("public static", "run", "(I)V", code);
        System.out.println(
                ((Throwable) new MemoryLoader(tested).call("T", "run", 0)).getStackTrace()[0].getLineNumber());
    }

    /** The code that the VM writes for this call has a longer descriptor still. */
    static void callWithLongestDescriptor() {
        String name = "N".repeat(65500);
        String code = "aload_0, aload_1, iconst_0,"
                + " invokevirtual java/lang/invoke/VarHandle get ([Ljava/lang/Object;I)L" + name + ";, areturn";
        Assembler tested = new Assembler(55, "public", "T", OBJECT)
                                   .method("public static", "run",
                                           "(Ljava/lang/invoke/VarHandle;[Ljava/lang/Object;)Ljava/lang/Object;", code);
        MemoryLoader loader = new MemoryLoader(tested, new Assembler(55, "public", name, OBJECT));
        Object handle = MethodHandles.arrayElementVarHandle(Object[].class);
        System.out.println(MemoryLoader.classify(loader.call("T", "run", handle, new Object[1])));
    }

    /** Each level doubles the paths to the top. HotSpot follows them all to look for a field, so it gets fewer. */
    static void inheritDiamonds() {
        int levels = System.getProperty("java.vm.name").equals("Rebrew") ? 50 : 5;
        String flags = "public interface abstract";
        String announce = "getstatic java/lang/System out Ljava/io/PrintStream;, ldc 'initialised,"
                + " invokevirtual java/io/PrintStream println (Ljava/lang/String;)V, return";
        MemoryLoader loader = new MemoryLoader(new Assembler(55, flags, "Left0", OBJECT),
                new Assembler(55, flags, "Right0", OBJECT)
                        .method("public", "act", "()V", "return")
                        .method("static", "<clinit>", "()V", announce),
                new Assembler(55, "public", "Base", OBJECT).field("public static", "count", "I"),
                new Assembler(55, "public", "Bottom", "Base", "Left" + levels, "Right" + levels),
                new Assembler(55, "public", "T", OBJECT)
                        .method("public static", "run", "()I", "new Bottom, getstatic Bottom count I, ireturn"));
        for (int level = 1; level <= levels; level++) {
            for (String name : new String[] {"Left" + level, "Right" + level}) {
                Assembler face = new Assembler(55, flags, name, OBJECT, "Left" + (level - 1), "Right" + (level - 1));
                loader.add(name, face.toBytes());
            }
        }
        System.out.println(loader.call("T", "run"));
    }
}
