// uses: Assembler MemoryLoader
// gc-stress: 500
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Arrays;

/** A dynamic constant is computed once, and keeps its value or its error (JVMS 5.4.3.6). */
public class DynamicConstants {
    static final String BOOTSTRAP = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;"
            + "[Ljava/lang/Object;)Ljava/lang/Object;";

    public static Object make(Lookup lookup, String name, Class<?> type, Object... arguments) {
        if (arguments.length == 0 || !name.equals("cycle")) {
            System.out.println("  making " + name + " " + type + " " + Arrays.toString(arguments));
        }
        return switch (name) {
            case "null" -> null;
            case "byte" -> (byte) - 3;
            case "char" -> '\uffff';
            case "long" -> 1L << 40;
            case "true" -> true;
            case "exception" -> throw new IllegalStateException("no");
            case "error" -> throw new AssertionError("no");
            case "linkage" -> throw new NoSuchFieldError("no");
            default -> name;
        };
    }

    public static void main(String[] args) {
        String cases =
                "text:Ljava/lang/String; null:Ljava/lang/String; text:Ljava/lang/Thread; text:Ljava/lang/Runnable; "
                + "text:LMissing; byte:B byte:I byte:D char:C long:J long:I true:Z null:I text:F "
                + "exception:I error:I linkage:I nested:Ljava/lang/Object; cycle:Ljava/lang/Object;";
        for (String each : cases.split(" ")) {
            System.out.println(each);
            MemoryLoader loader = new MemoryLoader(DynamicConstants.class.getClassLoader(), user(each.split(":")));
            for (int attempt = 0; attempt < 2; attempt++) {
                Object outcome = loader.call("User", "run");
                System.out.println(
                        "  " + (outcome instanceof StackOverflowError ? "overflow" : MemoryLoader.describe(outcome)));
            }
        }
    }

    static Assembler user(String[] nameAndType) {
        Assembler user = new Assembler(55, "public", "User", "java/lang/Object");
        int handle = user.constant(
                new Assembler.Bytes().u1(15, 6).u2(user.member(10, "DynamicConstants", "make", BOOTSTRAP)));
        int constant = dynamic(user, 0, nameAndType[0], nameAndType[1]);
        Assembler.Bytes methods = new Assembler.Bytes().u2(2, handle);
        switch (nameAndType[0]) {
        case "nested" ->
            methods.u2(3, dynamic(user, 1, "long", "J"), dynamic(user, 1, "null", "[I"), user.type("User"));
        case "cycle" -> methods.u2(1, constant);
        default -> methods.u2(0);
        }
        String type = nameAndType[1].startsWith("L") ? "Ljava/lang/Object;" : nameAndType[1];
        int load = type.equals("J") || type.equals("D") ? 20 : 19;
        String finish = prefixOf(type) + "return";
        return user.with("BootstrapMethods", methods.u2(handle, 0))
                .method("public static", "run", "()" + type, "bytes " + load + " 0 " + constant + ", " + finish);
    }

    static String prefixOf(String type) {
        int index = "LJFD".indexOf(type.charAt(0));
        return index >= 0 ? "alfd".substring(index, index + 1) : "i";
    }

    static int dynamic(Assembler user, int bootstrap, String name, String type) {
        int nameAndType = user.constant(new Assembler.Bytes().u1(12).u2(user.utf8(name), user.utf8(type)));
        return user.constant(new Assembler.Bytes().u1(17).u2(bootstrap, nameAndType));
    }
}
