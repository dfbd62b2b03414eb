; Each kind of directive and operand.
.bytecode 45.3
.source Elsewhere.java
.class public Tour
.super java/lang/Object
.implements java/util/function/Supplier
.field public static final LIMIT I = 0x10
.field private grid [[I

.method public <init>()V
    .limit stack 3
    aload_0
    invokenonvirtual java/lang/Object/<init>()V
    aload_0
    iconst_2
    bipush 3
    multianewarray [[I 2
    putfield Tour/grid [[I
    return
.end method

.method public get()Ljava/lang/Object;
    .limit stack 2
    .limit locals 400
    .var 300 is length I
    aload 0
    getfield Tour.grid [[I
    iconst_1
    aaload
    arraylength
    newarray int
    arraylength
    istore 300
    jsr Nothing
    iload 300
    invokestatic java/lang/String/valueOf(I)Ljava/lang/String;
    invokeinterface java/lang/CharSequence/toString()Ljava/lang/String; 1 ; a comment
    areturn
Nothing:
    astore_1
    iinc 300 0
    ret 1
.end method

.method public static pick(I)Ljava/lang/String;
    .limit stack 2
    .throws java/lang/IllegalStateException
    .catch java/lang/NullPointerException from Throw to Caught using Caught
    .line 99
    iload_0
    tableswitch 0 1
        Text
        Float
        default : Rest
Rest: iload_0
    lookupswitch
        3 : Long
        2: Double
        default: Throw
Text:
    ldc "a;\"\u00e9"
    areturn
Float:
    ldc 1.5
    invokestatic java/lang/String/valueOf(F)Ljava/lang/String;
    areturn
Double:
    ldc2_w 2.5
    invokestatic Main/twice(D)D
    invokestatic java/lang/String/valueOf(D)Ljava/lang/String;
    areturn
Long:
    ldc2_w -8589934592
    invokestatic java/lang/String/valueOf(J)Ljava/lang/String;
    areturn
Throw:
    aconst_null
    athrow
Caught:
    pop
    ldc_w "caught"
    areturn
.end method
