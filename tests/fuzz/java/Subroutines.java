import java.nio.file.Files;
import java.nio.file.Path;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Label;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Writes a seed with what javac no longer emits: nested subroutines, one of them called from a handler, and swap. */
public final class Subroutines implements Opcodes {
    private Subroutines() {}

    public static void main(String[] file) throws Exception {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_1, ACC_PUBLIC, "Finally", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_STATIC, "run", "(I[I)I", null, null);
        Label start = new Label();
        Label handler = new Label();
        Label outer = new Label();
        Label inner = new Label();
        code.visitTryCatchBlock(start, handler, handler, null);
        code.visitLabel(start);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ILOAD, 0);
        code.visitVarInsn(ALOAD, 1);
        code.visitInsn(SWAP);
        code.visitInsn(IALOAD);
        code.visitInsn(IRETURN);
        code.visitLabel(handler);
        code.visitVarInsn(ASTORE, 4);
        code.visitJumpInsn(JSR, outer);
        code.visitVarInsn(ALOAD, 4);
        code.visitInsn(ATHROW);
        code.visitLabel(outer);
        code.visitVarInsn(ASTORE, 2);
        code.visitJumpInsn(JSR, inner);
        code.visitJumpInsn(JSR, inner);
        code.visitVarInsn(RET, 2);
        code.visitLabel(inner);
        code.visitVarInsn(ASTORE, 300);
        code.visitIincInsn(0, 1);
        code.visitVarInsn(RET, 300);
        code.visitMaxs(2, 301);
        Files.write(Path.of(file[0]), writer.toByteArray());
    }
}
