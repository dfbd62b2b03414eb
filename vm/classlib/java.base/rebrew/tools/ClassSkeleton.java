package rebrew.tools;

import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.tree.ClassNode;

/**
 * The constants and declarations of a class file (JVMS 4.1), with their names and descriptors checked. ASM is not given
 * the attributes, since it allocates whatever length they claim.
 */
final class ClassSkeleton {
    static final int VERSION_OFFSET = 6;

    private static final int MAGIC = 0xcafebabe;
    private static final String TYPE = "\\[{0,255}+(?:[ZBCSIJFD]|L[^;]++;)";
    private static final Pattern FIELD_DESCRIPTOR = Pattern.compile(TYPE);
    private static final Pattern METHOD_DESCRIPTOR = Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")");
    private static final Pattern CLASS_NAME = Pattern.compile("[^\\[].*+|" + TYPE, Pattern.DOTALL);

    final ClassReader reader;
    final ClassNode node = new ClassNode();
    private final ByteBuffer rest;
    private final char[] buffer;

    /** This and the methods throw some RuntimeException for a file that is damaged. */
    ClassSkeleton(byte[] file) {
        rest = ByteBuffer.wrap(file.clone());
        require(rest.getInt(0) == MAGIC);
        // The JDK's ASM refuses later versions than its own, though it can read all that is needed of them here.
        reader = new ClassReader(rest.putChar(VERSION_OFFSET, (char) Opcodes.V1_8).array());
        buffer = new char[reader.getMaxStringLength()];
        rest.position(reader.header);
        node.access = rest.getChar();
        node.name = classNamed(rest.getChar());
        int superclass = rest.getChar();
        node.superName = superclass == 0 ? null : classNamed(superclass);
        for (int left = rest.getChar(); left > 0; left--) {
            node.interfaces.add(classNamed(rest.getChar()));
        }
        readMembers(true);
        readMembers(false);
        node.access |= skipAttributes();
    }

    String classNamed(int index) {
        String name = textAt(reader.getItem(index));
        require(CLASS_NAME.matcher(name).matches());
        return name;
    }

    /** The text whose index stands at this offset. */
    String textAt(int offset) {
        String text = reader.readUTF8(offset, buffer);
        require(text != null);
        return text;
    }

    String descriptorAt(int offset, boolean isField) {
        String descriptor = textAt(offset);
        require((isField ? FIELD_DESCRIPTOR : METHOD_DESCRIPTOR).matcher(descriptor).matches());
        return descriptor;
    }

    private void readMembers(boolean areFields) {
        for (int left = rest.getChar(); left > 0; left--) {
            int start = rest.position();
            rest.position(start + 6);
            int access = rest.getChar(start) | skipAttributes();
            String name = textAt(start + 2);
            String descriptor = descriptorAt(start + 4, areFields);
            if (areFields) {
                node.visitField(access, name, descriptor, null, null);
            } else {
                node.visitMethod(access, name, descriptor, null, null);
            }
        }
    }

    /** Gives the flag that compilers before Java 5 wrote as an attribute. */
    private int skipAttributes() {
        int access = 0;
        for (int left = rest.getChar(); left > 0; left--) {
            int start = rest.position();
            access |= textAt(start).equals("Synthetic") ? Opcodes.ACC_SYNTHETIC : 0;
            int length = rest.getInt(start + 2);
            require(length >= 0);
            rest.position(start + 6 + length);
        }
        return access;
    }

    private static void require(boolean isSound) {
        if (!isSound) {
            throw new IllegalArgumentException("not a class file");
        }
    }
}
