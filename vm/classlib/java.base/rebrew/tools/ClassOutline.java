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
        version = ByteBuffer.wrap(file).getChar(ClassSkeleton.VERSION_OFFSET);
        ClassSkeleton skeleton = new ClassSkeleton(file);
        ClassNode node = skeleton.node;
        name = node.name;
        if (node.superName != null) {
            supertypes.add(node.superName);
        }
        supertypes.addAll(node.interfaces);
        node.fields.forEach(field -> members.add(field.name + field.desc));
        node.methods.forEach(method -> members.add(method.name + method.desc));
        hasNativeMethods = node.methods.stream().anyMatch(method -> (method.access & Opcodes.ACC_NATIVE) != 0);
        if (withReferences) {
            readConstants(skeleton);
        }
    }

    private void readConstants(ClassSkeleton skeleton) {
        ClassReader reader = skeleton.reader;
        for (int index = 1; index < reader.getItemCount(); index++) {
            int offset = reader.getItem(index);
            int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
            if (tag == CLASS_TAG) {
                Type type = Type.getObjectType(skeleton.classNamed(index));
                Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
                if (element.getSort() == Type.OBJECT) {
                    classes.add(element.getInternalName());
                }
            } else if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
                String owner = skeleton.classNamed(reader.readUnsignedShort(offset));
                int nameAndType = reader.getItem(reader.readUnsignedShort(offset + 2));
                String descriptor = skeleton.descriptorAt(nameAndType + 2, tag == FIELD_TAG);
                if (!owner.startsWith("[")) {
                    references.add(new Reference(owner, skeleton.textAt(nameAndType), descriptor));
                }
            }
        }
    }
}
