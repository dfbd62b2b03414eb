; The verifier refuses this class. Put i2f after the bipush to mend it.
.class public Main
.super java/lang/Object

.method public static main([Ljava/lang/String;)V
    .limit stack 3
    getstatic java/lang/System/out Ljava/io/PrintStream;
    ldc 1.5
    bipush 40
    fadd
    invokevirtual java/io/PrintStream/println(F)V
    return
.end method
