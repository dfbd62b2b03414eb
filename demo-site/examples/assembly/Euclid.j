; The greatest common divisor, in Jasmin's syntax. Main.java calls it.
.class public Euclid
.super java/lang/Object

.method public static gcd(II)I
    .limit stack 3
    .limit locals 2
    .var 0 is a I
    .var 1 is b I
Loop:
    iload_1
    ifeq Done       ; while b is not 0
    iload_1
    iload_0
    iload_1
    irem
    istore_1        ; b = a % b
    istore_0        ; a = the old b
    goto Loop
Done:
    iload_0
    ireturn
.end method
