// uses: Assembler MemoryLoader
// gc-stress: 200
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodHandles.Lookup.ClassOption;
import java.lang.invoke.MethodType;
import java.util.Arrays;

/** Private access within a nest, true or only claimed (JVMS 5.4.4), and hidden classes, which join one or not. */
public class Nests {
    static final String OBJECT = "java/lang/Object";

    private static int secret = 42;

    public static void main(String[] args) throws Throwable {
        for (int version : new int[] {54, 55}) {
            for (String hostName : new String[] {"p/Host", "q/Host", "p/Missing"}) {
                for (String listed : new String[] {"p/Member", "p/Stranger"})
                    nest(version, hostName, listed);
            }
        }
        hide("getstatic Nests secret I, ireturn");
        hide("getstatic Nests secret I, ireturn", ClassOption.NESTMATE);
        hide("invokestatic Ghost own ()I, ireturn", ClassOption.STRONG);
        hide("new Ghost, dup, invokespecial Ghost <init> ()V, instanceof Ghost, ireturn");
        hide("iconst_2, anewarray Ghost, arraylength, ireturn");
        hide("ldc [LGhost;, pop, iconst_0, ireturn");
        hide("aconst_null, invokestatic Ghost take (LGhost;)I, ireturn");
        hide("aconst_null, athrow");
    }

    static void nest(int version, String hostName, String listed) throws Exception {
        String holder = hostName.replace("Missing", "Host");
        Assembler member = new Assembler(version, "public", "p/Member", OBJECT);
        member.with("NestHost", new Assembler.Bytes().u2(member.type(hostName)))
                .method("public static", "read", "()I", "getstatic " + holder + " secret I, ireturn");
        MemoryLoader loader = new MemoryLoader(member,
                new Assembler(version, "public", holder, OBJECT)
                        .field("private static", "secret", "I")
                        .listing("NestMembers", listed, "p/Absent"));
        System.out.println(
                version + " " + hostName + " lists " + listed + ": " + loader.link("p.Member") + loader.requests);
        System.out.println("  " + MemoryLoader.describe(loader.call("p.Member", "read")));
        Class<?> type = loader.loadClass("p.Member");
        System.out.println("  " + type.getNestHost() + " " + Arrays.toString(type.getNestMembers()));
    }

    static void hide(String code, ClassOption... options) {
        byte[] bytes = new Assembler(61, "public super", "Ghost", OBJECT)
                               .constructor()
                               .method("private static", "own", "()I", "iconst_5, ireturn")
                               .method("static", "take", "(LGhost;)I", "iconst_4, ireturn")
                               .method("public static", "run", "()I", code)
                               .toBytes();
        try {
            Lookup lookup = MethodHandles.lookup().defineHiddenClass(bytes, true, options);
            Class<?> type = lookup.lookupClass();
            System.out.println(type.isHidden() + " " + type.isNestmateOf(Nests.class) + " " + type.getCanonicalName()
                    + " " + (type.descriptorString() + type.arrayType().getName()).replaceAll("0x\\w+", "0x"));
            System.out.println(
                    "  " + (int) lookup.findStatic(type, "run", MethodType.methodType(int.class)).invokeExact());
        } catch (Throwable failure) {
            System.out.println("  " + failure.getClass() + " in " + failure.getStackTrace()[0].getMethodName());
        }
    }
}
