package rebrew.tools;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.ClassNode;

/** What a class file declares and what it refers to, read without loading it. Names are in their internal form. */
public final class ClassOutline {
    private static final int MAGIC = 0xcafebabe;
    private static final int VERSION_OFFSET = 6;
    private static final int CLASS_TAG = 7;
    private static final int FIELD_TAG = 9;
    private static final int INTERFACE_METHOD_TAG = 11;

    public record Reference(String owner, String name, String descriptor) {
        @Override
        public String toString() {
            String qualified = owner.replace('/', '.') + "." + name;
            if (!descriptor.startsWith("(")) {
                return "field " + qualified;
            }
            StringJoiner parameters = new StringJoiner(", ", "(", ")");
            Arrays.stream(Type.getArgumentTypes(descriptor)).map(Type::getClassName).forEach(parameters::add);
            return "method " + qualified + parameters;
        }
    }

    public final String name;
    public final int version;
    public final List<String> supertypes = new ArrayList<>();
    /** Each is a name followed by a descriptor. */
    public final Set<String> members = new HashSet<>();
    public final boolean hasNativeMethods;
    public final List<String> classes = new ArrayList<>();
    public final List<Reference> references = new ArrayList<>();

    /** Throws some RuntimeException for a file that is damaged. */
    public ClassOutline(byte[] file, boolean withReferences) {
        version = ByteBuffer.wrap(file).getChar(VERSION_OFFSET);
        ClassReader reader = readerOf(file);
        ClassNode node = declarationsOf(reader);
        name = node.name;
        if (node.superName != null) {
            supertypes.add(node.superName);
        }
        supertypes.addAll(node.interfaces);
        node.fields.forEach(field -> members.add(field.name + field.desc));
        node.methods.forEach(method -> members.add(method.name + method.desc));
        hasNativeMethods = node.methods.stream().anyMatch(method -> (method.access & Opcodes.ACC_NATIVE) != 0);
        if (withReferences) {
            readConstants(reader);
        }
    }

    /** The JDK's ASM refuses later versions than its own, though it can read all that is needed of them here. */
    static ClassReader readerOf(byte[] file) {
        ByteBuffer copy = ByteBuffer.wrap(file.clone());
        if (copy.getInt(0) != MAGIC) {
            throw new IllegalArgumentException("not a class file");
        }
        return new ClassReader(copy.putChar(VERSION_OFFSET, (char) Opcodes.V1_8).array());
    }

    static ClassNode declarationsOf(ClassReader reader) {
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_CODE);
        return node;
    }

    private void readConstants(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int index = 1; index < reader.getItemCount(); index++) {
            int offset = reader.getItem(index);
            int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
            if (tag == CLASS_TAG) {
                Type type = Type.getObjectType(reader.readUTF8(offset, buffer));
                Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
                if (element.getSort() == Type.OBJECT) {
                    classes.add(element.getInternalName());
                }
            } else if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG
                    && !reader.readClass(offset, buffer).startsWith("[")) {
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                references.add(new Reference(reader.readClass(offset, buffer), reader.readUTF8(nameAndType, buffer),
                        reader.readUTF8(nameAndType + 2, buffer)));
            }
        }
    }
}
