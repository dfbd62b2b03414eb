// uses: Assembler MemoryLoader
// gc-stress: 500
/**
 * Each broken reference gives the same error and message as on java, when it is first run and not before
 * (JVMS 5.3, 5.4).
 */
public class LinkageErrors {
    static final String OBJECT = "java/lang/Object";
    static final String NEW_OTHER = "new q/Other, dup, invokespecial q/Other <init> ()V, ";

    static final String[] USES = {
            "new Missing",
            "ldc Missing",
            "ldc [[LMissing;",
            "aconst_null, checkcast Missing",
            "aconst_null, instanceof Missing",
            "ldc 'text, checkcast Missing",
            "iconst_0, anewarray Missing",
            "iconst_m1, anewarray Missing",
            "new q/Secret",
            "ldc [Lq/Secret;",
            "ldc [Ljava/lang/Missing;",
            "ldc jdk/internal/misc/VM",
            "new q/Face",
            "new q/Abstract",
            "new q/Misnamed",
            "getstatic q/Other absent I",
            "getstatic q/Other shared J",
            "getstatic q/Other own I",
            "getstatic q/Other hidden I",
            "getstatic q/Other near I",
            "getstatic q/Other guarded I",
            "getstatic q/Other inherited I",
            "aconst_null, getfield q/Other shared I",
            "aconst_null, getfield q/Other absent I",
            "iconst_0, putstatic q/Other fixed I",
            "iconst_0, putstatic p/Main fixed I",
            "invokestatic q/Other absent (I[Ljava/lang/String;)V",
            "invokestatic q/Other run ()V",
            "invokestatic q/Other secret ()V",
            "invokestatic q/Other faceOnly ()V",
            "invokestatic q/Face faceOnly ()V",
            "invokestatic *q/Other quick ()V",
            "invokestatic *q/Face faceOnly ()V",
            "invokestatic q/Other foreign ()V",
            "aconst_null, invokevirtual q/Other quick ()V",
            "aconst_null, invokevirtual q/Other absent ()V",
            "aconst_null, invokevirtual q/Face work ()V",
            "aconst_null, invokeinterface q/Other run ()V",
            "aconst_null, invokeinterface q/Face faceOnly ()V",
            "ldc 'text, invokeinterface q/Face work ()V",
            "ldc 'text, invokeinterface q/Face hashCode ()I",
            NEW_OTHER + "invokeinterface q/Face clone ()Ljava/lang/Object;",
            NEW_OTHER + "invokeinterface q/Face toString ()Ljava/lang/String;",
            NEW_OTHER + "invokeinterface q/Face work ()V",
            NEW_OTHER + "invokevirtual q/Other work ()V",
            "new q/Abstract, invokespecial q/Abstract <init> ()V",
            "new q/Other, iconst_0, invokespecial q/Other <init> (I)V",
            "iconst_0, newarray 10, invokevirtual [I clone ()Ljava/lang/Object;",
            "iconst_0, newarray 10, invokevirtual [I absent ()V",
            "invokestatic q/Unsafe run ()V",
            "getstatic q/Failing value I",

    };

    public static void main(String[] args) {
        for (String use : USES) {
            Assembler main = new Assembler(55, "public super", "p/Main", OBJECT)
                                     .field("static final", "fixed", "I")
                                     .method("public static", "quiet", "()V", "return")
                                     .method("public static", "run", "()V", use + ", return");
            MemoryLoader loader = library(main);
            System.out.println(
                    use + ": " + MemoryLoader.classify(loader.call("p.Main", "quiet")) + " " + loader.requests);
            for (int attempt = 0; attempt < 2; attempt++)
                show(loader.call("p.Main", "run"));
            System.out.println("  " + loader.requests);
        }
        define(new Assembler(55, "public", "A", "Missing"));
        define(new Assembler(55, "public", "A", OBJECT, "Missing"));
        define(new Assembler(55, "public", "A", "q/Face"));
        define(new Assembler(55, "public", "A", OBJECT, "q/Other"));
        define(new Assembler(55, "public", "A", "java/lang/String"));
        define(new Assembler(55, "public", "A", "q/Secret"));
        define(new Assembler(55, "public", "A", "jdk/internal/loader/URLClassPath"));
        define(new Assembler(55, "public", "A", OBJECT, "jdk/internal/access/JavaLangAccess"));
        define(new Assembler(55, "public", "A", "A"));
        define(new Assembler(55, "public", "A", "B"), new Assembler(55, "public", "B", "A"));
        define(new Assembler(55, "public", "A", OBJECT).method("public", "notify", "()V", "return"));
        byte[] twice = new Assembler(55, "public", "Twice", OBJECT).toBytes();
        new ClassLoader("repeating", null) {
            {
                defineClass(null, twice, 0, twice.length);
                try {
                    defineClass(null, twice, 0, twice.length);
                } catch (LinkageError error) {
                    show(error);
                }
            }
        };
        define(new Assembler(62, "public", "A", OBJECT));
        define(new Assembler(55, "public", "java/lang/A", OBJECT));
        for (String name : new String[] {"A", "B", "q/A"}) {
            for (String flags : new String[] {"public", ""}) {
                define(new Assembler(61, flags, name, "Sealed"),
                        new Assembler(61, "public", "Sealed", OBJECT).listing("PermittedSubclasses", "A", "q/A"));
            }
        }
        define(new Assembler(61, "interface abstract", "A", OBJECT, "Sealed"),
                new Assembler(61, "interface abstract", "Sealed", OBJECT).listing("PermittedSubclasses", "B"));
        define(new Assembler(61, "", "A", "Sealed"),
                new Assembler(60, "", "Sealed", OBJECT).listing("PermittedSubclasses", "B"));
    }

    static MemoryLoader library(Assembler... more) {
        MemoryLoader loader = new MemoryLoader(new Assembler(55, "super", "q/Secret", OBJECT),
                new Assembler(55, "public abstract", "q/Abstract", OBJECT),
                new Assembler(55, "public interface abstract", "q/Face", OBJECT)
                        .field("public static final", "inherited", "I")
                        .declare("public abstract", "work", "()V")
                        .method("public static", "faceOnly", "()V", "return"),
                new Assembler(55, "public", "q/Unsafe", OBJECT).method("public static", "run", "()V", "pop, return"),
                new Assembler(55, "public", "q/Failing", OBJECT)
                        .field("public static", "value", "I")
                        .method("static", "<clinit>", "()V", "new Missing, return"),
                new Assembler(55, "public super", "q/Other", OBJECT, "q/Face")
                        .constructor()
                        .field("public static", "shared", "I")
                        .field("public static final", "fixed", "I")
                        .field("public", "own", "I")
                        .field("private static", "hidden", "I")
                        .field("static", "near", "I")
                        .field("protected static", "guarded", "I")
                        .declare("public static native", "foreign", "()V")
                        .method("public", "run", "()V", "return")
                        .method("public static", "quick", "()V", "return")
                        .method("private static", "secret", "()V", "return"));
        for (Assembler each : more)
            loader.add(each.name, each.toBytes());
        return loader.add("q/Misnamed", new Assembler(55, "public", "q/Real", OBJECT).toBytes());
    }

    static void define(Assembler... classes) {
        show(library(classes).link(classes[0].name.replace('/', '.')));
    }

    static void show(Object outcome) {
        String cause = outcome instanceof Throwable thrown ? " from " + MemoryLoader.classify(thrown.getCause()) : "";
        boolean wordedAlike = !(outcome instanceof VerifyError || outcome instanceof UnsupportedClassVersionError);
        System.out.println(
                "  " + (wordedAlike ? MemoryLoader.describe(outcome) : MemoryLoader.classify(outcome)) + cause);
    }
}
