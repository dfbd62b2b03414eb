// uses: Assembler MemoryLoader
/** Unsafe code is refused, and safe code that looks like it is not: by stack maps, by inference and by both. */
public class VerifyErrors {
    static final String OBJECT = "java/lang/Object";
    static final String INIT = "invokespecial java/lang/Object <init> ()V";
    static final String SUPER = "invokespecial p/Base <init> ()V";

    /** Each is a descriptor and the code of a static method. */
    static final String[] STATIC = {
            "()V nop",
            "()V pop, return",
            "()V lconst_0, lconst_0, lconst_0, lconst_0, iconst_0, return",
            "()V bytes 203",
            "()V bytes 196 0 0 0, return",
            "()V bytes 17 0",
            "()I fconst_0, ireturn",
            "()I return",
            "()V iconst_0, ireturn",
            "()F iconst_0, ireturn",
            "()Z sipush 300, ireturn",
            "(I)Ljava/lang/Object; aload_0, areturn",
            "(Ljava/lang/Object;)I iload_0, ireturn",
            "(Ljava/lang/Object;)V iinc 0 1, return",
            "()I iload 7, ireturn",
            "()I iload 8, ireturn",
            "()V lconst_0, lstore 7, return",
            "(J)J iconst_0, istore_1, lload_0, lreturn",
            "(J)I iconst_0, istore_0, iload_1, ireturn",
            "(JJ)J lconst_0, lstore_1, lload_2, lreturn",
            "()V lconst_0, pop, pop, return",
            "()V lconst_0, dup, return",
            "()V lconst_0, iconst_0, pop2, return",
            "()V lconst_0, iconst_0, swap, return",
            "()V lconst_0, iconst_0, dup_x1, return",
            "()V lconst_0, iconst_0, dup_x2, return",
            "()V iconst_0, lconst_0, dup_x2, return",
            "()V lconst_0, lconst_0, dup2_x1, return",
            "()V lconst_0, iconst_0, lconst_0, dup2_x2, return",
            "()V iconst_0, iconst_0, lstore_0, return",
            "()V lconst_0, dstore_0, return",
            "(Ljava/lang/Object;)Ljava/lang/String; aload_0, areturn",
            "(Ljava/lang/Object;)Ljava/lang/Runnable; aload_0, areturn",
            "(Ljava/lang/Runnable;)Ljava/lang/Thread; aload_0, areturn",
            "([I)Ljava/lang/Runnable; aload_0, areturn",
            "([I)Ljava/lang/Cloneable; aload_0, areturn",
            "([I)[Ljava/lang/Object; aload_0, areturn",
            "([[I)[Ljava/io/Serializable; aload_0, areturn",
            "([Z)[B aload_0, areturn",
            "([Ljava/lang/Integer;)[Ljava/lang/Number; aload_0, areturn",
            "([Ljava/lang/Number;)[Ljava/lang/Integer; aload_0, areturn",
            "(LMissing;)Ljava/lang/Object; aload_0, areturn",
            "(LMissing;)Ljava/lang/Runnable; aload_0, areturn",
            "(LMissing;)Ljava/lang/Thread; aload_0, areturn",
            "(Ljava/lang/String;)LMissing; aload_0, areturn",
            "([F)I aload_0, iconst_0, iaload, ireturn",
            "([Z)I aload_0, iconst_0, baload, ireturn",
            "([I)V aload_0, iconst_0, aaload, return",
            "([S)V aload_0, iconst_0, iconst_0, castore, return",
            "([Ljava/lang/String;)V aload_0, iconst_0, iconst_0, aastore, return",
            "([[I)I aload_0, iconst_0, aaload, iconst_0, iaload, ireturn",
            "()Ljava/lang/String; aconst_null, iconst_0, aaload, areturn",
            "(Ljava/lang/Object;)I aload_0, arraylength, ireturn",
            "()V iconst_0, newarray 3, return",
            "()V new [I, return",
            "()V iconst_0, iconst_0, multianewarray [I 2, return",
            "()V multianewarray [I 0, return",
            "()V iconst_0, anewarray "
                    + "[".repeat(255) + "I, return",
            "()V ldc 'text, athrow",
            "()V iconst_0, monitorenter, return",
            "()V ldc 1L, return",
            "()V ldc2_w 1, return",
            "()V bytes 18 0, return",
            "()V bytes 180 0 2, return",
            "()V iconst_0, lookupswitch a 2 a 1 a, a: frame |, return",
            "()V iconst_0, lookupswitch a 1 a 1 a, a: frame |, return",
            "()V bytes 167 0 4, sipush 177, return",
            "()V bytes 167 255 0",
            "(I)V iload_0, ifeq a, iconst_0, a: frame I |, return",
            "(I)V iconst_0, iload_0, ifeq a, i2f, a: frame I | I, pop, return",
            "(I)I iload_0, ifeq a, fconst_0, fstore_0, a: frame I |, iload_0, ireturn",
            "(I)I iload_0, ifeq a, iconst_0, istore_1, a: frame I |, iload_1, ireturn",
            "(I)V iload_0, ifeq a, nop, a: return",
            "()V return, nop, return",
            "()V return, frame |, iadd, return",
            "(I)V a: frame I |, iload_0, pop, aconst_null, astore_0, goto a",
            "(I)I a: fconst_0, fstore_0, nop, b: iconst_0, ireturn, h: frame I | java/lang/Throwable, iload_0, ireturn,"
                    + " catch a b h",
            "(I)I a: fconst_0, fstore_0, b: iconst_0, ireturn, h: frame I | java/lang/Throwable, iload_0, ireturn,"
                    + " catch a b h",
            "()V a: nop, b: return, h: frame | java/lang/String, return, catch a b h java/lang/String",
            "()V a: nop, b: return, h: frame | Missing, return, catch a b h Missing",
            "()V a: bytes 17, b: bytes 0 0, return, h: frame | java/lang/Throwable, return, catch a b h",
            "()Ljava/lang/Object; new java/lang/Object, areturn",
            "()V new java/lang/Object, invokevirtual java/lang/Object hashCode ()I, return",
            "()V new java/lang/Object, checkcast java/lang/Object, return",
            "()V new java/lang/Object, putstatic T shared Ljava/lang/Object;, return",
            "()V new java/lang/String, " + INIT + ", return",
            "()V new java/lang/Object, dup, " + INIT + ", " + INIT + ", return",
            "()V aconst_null, " + INIT + ", return",
            "()Ljava/lang/Object; new java/lang/Object, dup, astore_0, " + INIT + ", aload_0, areturn",
            "()Ljava/lang/Object; new java/lang/Object, new java/lang/Object, " + INIT + ", areturn",
            "()V n: new java/lang/Object, dup, astore_0, a: " + INIT + ", b: return,"
                    + " h: frame @n | java/lang/Throwable, aload_0, " + INIT + ", return, catch a b h",
            "()V new java/lang/Object, invokevirtual java/lang/Object <init> ()V, return",
            "()V invokestatic java/lang/Object <init> ()V, return",
            "()V aconst_null, invokeinterface java/lang/Runnable run ()V 2, return",
            "()V ldc 'text, invokeinterface java/lang/Runnable run ()V, return",
            "()V aconst_null, invokevirtual *java/lang/Runnable run ()V, return",
            "()V fconst_0, invokestatic java/lang/Math abs (I)I, return",
            "()V ldc 'text, getfield T own I, return",
            "()V ldc 'text, iconst_0, putfield T own I, return",
            "(Lp/Base;)V aload_0, getfield p/Base guarded I, return",
            "(Lp/Base;)V aload_0, iconst_0, putfield p/Base guarded I, return",
            "(LT;)V aload_0, getfield p/Base guarded I, return",
            "(Lp/Base;)V aload_0, getfield p/Base open I, return",
            "(Lp/Base;)V aload_0, invokevirtual p/Base guard ()V, return",
            "(Ljava/lang/String;)V aload_0, invokevirtual java/lang/Object clone ()Ljava/lang/Object;, return",
            "([I)V aload_0, invokevirtual java/lang/Object clone ()Ljava/lang/Object;, return",
            "([I)V aload_0, invokevirtual java/lang/Object finalize ()V, return",
            "()V new p/Base, " + SUPER + ", return",
            "(Lp/Base;)V aload_0, invokespecial p/Base guard ()V, return",
            "(LT;)V aload_0, invokespecial p/Base guard ()V, return",
            "(LT;)V aload_0, invokespecial java/lang/Object hashCode ()I, return",
            "(LT;)V aload_0, invokespecial java/lang/String length ()I, return",
            "(Ljava/lang/Integer;Ljava/lang/Long;)Ljava/lang/Number; aload_0, dup, ifnull a, pop, aload_1,"
                    + " a: frame | java/lang/Number, areturn",
            "(Ljava/lang/Integer;Ljava/lang/String;)Ljava/lang/Number; aload_0, dup, ifnull a, pop, aload_1,"
                    + " a: frame | java/lang/Number, areturn",
            "([I[F)I aload_0, dup, ifnull a, pop, aload_1, a: frame | [I, iconst_0, iaload, ireturn",
            "([Ljava/lang/Integer;[Ljava/lang/Long;)Ljava/lang/Number; aload_0, dup, ifnull a, pop, aload_1,"
                    + " a: frame | [Ljava/lang/Number;, iconst_0, aaload, areturn",
    };

    static final String[] CONSTRUCTORS = {
            "return",
            "aconst_null, athrow",
            "aload_0, " + INIT + ", return",
            "aload_0, " + SUPER + ", aload_0, " + SUPER + ", return",
            "aload_0, iconst_0, putfield T own I, aload_0, " + SUPER + ", return",
            "aload_0, iconst_0, putfield T open I, aload_0, " + SUPER + ", return",
            "aload_0, getfield T own I, aload_0, " + SUPER + ", return",
            "aload_0, invokevirtual T guard ()V, aload_0, " + SUPER + ", return",
            "aconst_null, astore_0, return",
            "iconst_0, ifeq a, aload_0, " + SUPER + ", a: frame |, return",
            "aload_0, a: " + SUPER + ", b: return, h: frame | java/lang/Throwable, return, catch a b h",
    };

    static void check(int version, String flags, String name, String descriptor, String code) {
        Assembler base = new Assembler(52, "public", "p/Base", OBJECT)
                                 .field("protected", "guarded", "I")
                                 .field("public", "open", "I")
                                 .method("protected", "<init>", "()V", "aload_0, " + INIT + ", return")
                                 .method("protected", "guard", "()V", "return");
        Assembler tested = new Assembler(version, "public super", "T", "p/Base")
                                   .field("", "own", "I")
                                   .method(flags, name, descriptor, code);
        Throwable error = new MemoryLoader(base, tested).link("T");
        // The two verifiers that infer types share no wording.
        boolean hasWording = version > 50 && !(error instanceof ClassFormatError);
        String outcome = hasWording ? MemoryLoader.describe(error) : MemoryLoader.classify(error);
        System.out.println(outcome + " <- " + version + " " + descriptor + " " + code);
    }

    public static void main(String[] args) {
        for (int version : new int[] {49, 50, 52}) {
            for (String each : STATIC) {
                String[] parts = each.split(" ", 2);
                check(version, "static", "test", parts[0], parts[1]);
            }
            for (String each : CONSTRUCTORS)
                check(version, "", "<init>", "()V", each);
        }
        for (int version = 48; version <= 52; version++) {
            check(version, "static", "test", "()V", "ldc java/lang/String, return");
            check(version, "static", "test", "()V", "invokestatic *java/util/List of ()Ljava/util/List;, return");
            check(version, "static", "test", "()V", "jsr a, return, a: astore_0, ret 0");
        }
    }
}
