// uses: Assembler MemoryLoader
/** jsr and ret, as old compilers wrote them and as only the specification allows. */
public class Subroutines {
    /** Variable 1 records the path: each step appends its digit. */
    static String step(int digit) {
        return ", iload_1, bipush 10, imul, bipush " + digit + ", iadd, istore_1, ";
    }

    static final String DIVIDE = ", iconst_1, iload_0, idiv, pop, ";
    static final String END = ", iload_1, ireturn, ";

    static final String[] METHODS = {
            "jsr s" + step(1) + "jsr_w s" + END + "s: astore_2" + step(2) + "ret 2",
            // try and finally
            "a: line 10" + DIVIDE + step(1) + "b: jsr s" + END + "h: astore_3, jsr s, aload_3, athrow,"
                    + " s: line 20, astore_2" + step(2) + "iload_0, iconst_1, isub, istore_0" + DIVIDE
                    + "ret 2, catch a b h",
            // Nested, and both left by one ret: refused if another ret leads to the same place.
            "jsr s" + step(1) + END + "s: astore_2, jsr t" + step(2) + "jsr t, ret 2,"
                    + " t: astore_3" + step(3) + "iload_0, ifeq u, ret 3, u: ret 2",
            "jsr s" + step(1) + END + "s: astore_2, jsr t" + step(2) + END + "t: astore_3" + step(3) + "ret 2",
            // Left by a jump, and entered again.
            "l: iinc 0 1, jsr s" + step(1) + END + "s: astore_2" + step(2) + "iload_0, iconst_3, if_icmplt l, ret 2",
            // Left by an exception.
            "a: jsr s" + step(1) + "jsr s" + END + "s: astore_2" + DIVIDE + "ret 2, b:, h: pop" + step(9) + END
                    + "catch a b h",
            // With a handler and a switch of its own.
            "jsr s, iinc 0 1, jsr s" + END + "s: astore_2, a: nop" + DIVIDE + "b: iload_0, tableswitch x 1 y z, h: pop"
                    + step(5) + "goto z, x: nop" + step(6) + "y: nop" + step(7) + "z: ret 2, catch a b h",
            // A variable that the subroutine leaves alone may have a different type for each caller.
            "iload_0, istore_3, jsr s, iload_3, istore_1, ldc 'abc, astore_3, jsr s, aload_3,"
                    + " invokevirtual java/lang/String length ()I, iload_1, iadd, ireturn, s: astore_2, ret 2",
            // Operands pass through it.
            "lconst_1, iload_0, jsr s, jsr s, istore_1, pop2" + END
                    + "s: wide astore 300, iconst_3, imul, wide ret 300",
            "jsr s" + step(1) + END + "s: pop" + step(2) + END,
            // Too long for 16-bit jumps once it is copied.
            "jsr s, iload_0, ifeq e, jsr s, jsr s, e: nop" + END + "s: astore_2, iload_0, iconst_2, if_icmpeq r,"
                    + " iinc 1 1,".repeat(4000) + " r: ret 2",
            // These are not safe.
            "ret 1",
            "jsr s" + END + "s: astore_2, iconst_0, istore_2, ret 2",
            "jsr s" + END + "s: astore_2, iload_0, ifeq r, jsr s, r: ret 2",
            "jsr s, ret 2, s: astore_2, ret 2",
            "jsr s" + END + "s: istore_2, ret 2",
            "jsr s" + END + "s: astore_2, fconst_0, fstore_1, ret 2",
            "goto m, s: astore_2, ret 2, m: jsr s",
            // A subroutine may not call itself, even if it never returns. It may be called again once it is left.
            "jsr s" + END + "s: astore_2, iinc 0 1, iload_0, iconst_3, if_icmpge e, jsr s, e: nop" + END,
            "jsr s" + END + "s: astore_2, jsr t" + END + "t: astore_3, iload_0, iflt r" + END + "r: jsr s" + END,
            "l: jsr s" + END + "s: pop" + step(1) + "iinc 0 1, iload_0, iconst_3, if_icmplt l" + END,
            "iload_0, ifeq m, jsr s" + END + "m: jsr s" + END + "s: pop" + step(1) + END,
    };

    public static void main(String[] args) {
        for (int version : new int[] {45, 50}) {
            for (String text : METHODS) {
                Assembler tested = new Assembler(version, "public", "T", "java/lang/Object");
                tested.declare("public static", "run", "(I)I", tested.code(8, 301, "iconst_0, istore_1, " + text));
                MemoryLoader loader = new MemoryLoader(tested);
                for (int argument = 0; argument < 3; argument++) {
                    Object outcome = loader.call("T", "run", argument);
                    System.out.print(MemoryLoader.classify(outcome) + " ");
                    if (outcome instanceof ArithmeticException error) {
                        System.out.print("line " + error.getStackTrace()[0].getLineNumber() + " ");
                    }
                }
                System.out.println();
            }
        }
    }
}
