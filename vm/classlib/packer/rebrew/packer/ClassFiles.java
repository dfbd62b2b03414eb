package rebrew.packer;

import java.util.HashSet;
import java.util.Set;
import jdk.internal.module.ModuleLoaderMap;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FrameNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/** Reading classes, and writing them without what a running program never looks at. */
final class ClassFiles {
    private static final int CONSTANT_CLASS = 7;
    /** Though it lies in java.base, MethodUtil defines it with a loader of its own. */
    private static final String TRAMPOLINE = "sun/reflect/misc/Trampoline";

    private ClassFiles() {}

    /** Frames are expanded, so that code can be spliced. */
    static ClassNode parse(Entry entry) {
        ClassNode node = new ClassNode();
        new ClassReader(entry.bytes()).accept(node, ClassReader.EXPAND_FRAMES);
        return node;
    }

    static Entry stripped(Entry entry) {
        return write(entry.module(), parse(entry));
    }

    /** Line numbers stay, for stack traces. Stack maps go only from the boot loader's classes, which are trusted. */
    static Entry write(String module, ClassNode node) {
        boolean trusted = ModuleLoaderMap.bootModules().contains(module) && !node.name.equals(TRAMPOLINE);
        node.invisibleAnnotations = null;
        node.fields.forEach(field -> field.invisibleAnnotations = null);
        for (MethodNode method : node.methods) {
            method.invisibleAnnotations = null;
            method.localVariables = null;
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (trusted && instruction instanceof FrameNode) {
                    method.instructions.remove(instruction);
                }
            }
        }
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return Entry.of(module, node.name + ".class", writer.toByteArray());
    }

    /** The packages, as folders, of the classes that an entry's constant pool names. */
    static Set<String> referencedPackages(Entry entry) {
        ClassReader reader = new ClassReader(entry.bytes());
        char[] buffer = new char[reader.getMaxStringLength()];
        Set<String> packages = new HashSet<>();
        for (int index = 1; index < reader.getItemCount(); index++) {
            int offset = reader.getItem(index);
            if (offset > 0 && reader.readByte(offset - 1) == CONSTANT_CLASS) {
                String name = reader.readUTF8(offset, buffer);
                int start = name.startsWith("[") ? name.lastIndexOf('[') + 2 : 0;
                packages.add(name.substring(start, Math.max(name.lastIndexOf('/'), start)));
            }
        }
        return packages;
    }
}
