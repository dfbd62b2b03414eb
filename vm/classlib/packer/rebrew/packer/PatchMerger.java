package rebrew.packer;

import static jdk.internal.org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_NATIVE;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_STATIC;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static jdk.internal.org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static jdk.internal.org.objectweb.asm.Opcodes.NOP;
import static jdk.internal.org.objectweb.asm.Opcodes.PUTFIELD;
import static jdk.internal.org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import jdk.internal.org.objectweb.asm.tree.AbstractInsnNode;
import jdk.internal.org.objectweb.asm.tree.AnnotationNode;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.FieldInsnNode;
import jdk.internal.org.objectweb.asm.tree.FieldNode;
import jdk.internal.org.objectweb.asm.tree.InsnNode;
import jdk.internal.org.objectweb.asm.tree.LineNumberNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/**
 * Merges one patch, already renamed, into its target, by the rules that rebrew.patch's annotations state.
 *
 * @param replacedBy for each member that some patch has replaced, that patch
 */
record PatchMerger(String patchName, ClassNode patch, ClassNode target, Function<String, ClassNode> classes,
        Map<String, String> replacedBy) {
    private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;
    private static final int IMPLEMENTATION = ACC_NATIVE | ACC_ABSTRACT | ACC_SYNCHRONIZED;
    private static final String STATIC_INITIALISER = "<clinit>";

    /** Stack traces show this line as "Native Method". vm/runtime/exceptions.cpp has the same number. */
    private static final int NATIVE_LINE = 0xFFFF;

    void merge() {
        patch.interfaces.stream().filter(name -> !target.interfaces.contains(name)).forEach(target.interfaces::add);
        patch.fields.forEach(this::mergeField);
        // Replacements come first: they make the methods that `keepAs` names, and the initialiser that is prepended to.
        patch.methods.stream().filter(method -> Marks.REPLACE.isIn(method.invisibleAnnotations)).forEach(this::replace);
        patch.methods.stream()
                .filter(method -> !Marks.REPLACE.isIn(method.invisibleAnnotations))
                .forEach(this::mergeMethod);
    }

    private void mergeField(FieldNode field) {
        String member = "field " + field.name + " " + field.desc;
        FieldNode original = findField(target, field.name, field.desc);
        if (Marks.ALIAS.isIn(field.invisibleAnnotations)) {
            original = inherited(owner -> findField(owner, field.name, field.desc), member);
            checkStatic(field.access, original.access, member);
            if (field.value != null && !field.value.equals(original.value)) {
                throw error(member, "is a constant, which javac has inlined, and the target's value differs");
            }
        } else if (Marks.REPLACE.isIn(field.invisibleAnnotations)) {
            claim(original, member);
            checkStatic(field.access, original.access, member);
            target.fields.set(target.fields.indexOf(original), field);
        } else if (original == null) {
            target.fields.add(field);
        } else if ((field.access & ACC_SYNTHETIC) == 0) {
            throw error(member, "is already in the target: mark it @Alias or @Replace");
        }
    }

    private void mergeMethod(MethodNode method) {
        String member = method.name + method.desc;
        MethodNode original = findMethod(target, method.name, method.desc);
        if (Marks.ALIAS.isIn(method.invisibleAnnotations)) {
            original = inherited(owner -> findMethod(owner, method.name, method.desc), member);
            checkStatic(method.access, original.access, member);
        } else if (member.equals("<init>()V")) {
            checkNoFieldInitialisers(method);
        } else if (original == null) {
            target.methods.add(method);
        } else if (method.name.equals(STATIC_INITIALISER)) {
            prepend(method, original);
        } else if ((method.access & ACC_SYNTHETIC) == 0) {
            throw error(member, "is already in the target: mark it @Alias or @Replace");
        }
    }

    private void replace(MethodNode method) {
        Map<Object, Object> elements = Marks.REPLACE.elements(method.invisibleAnnotations);
        method.name = (String) elements.getOrDefault("name", method.name);
        String member = method.name + method.desc;
        MethodNode original = findMethod(target, method.name, method.desc);
        claim(original, member);
        checkStatic(method.access, original.access, member);

        if ((original.access & ACC_NATIVE) != 0) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode line) {
                    line.line = NATIVE_LINE;
                }
            }
        }
        method.access = original.access & ~IMPLEMENTATION | method.access & IMPLEMENTATION;
        method.signature = original.signature;
        method.exceptions = original.exceptions;
        method.visibleAnnotations = union(original.visibleAnnotations, method.visibleAnnotations);
        target.methods.set(target.methods.indexOf(original), method);

        if (elements.get("keepAs") instanceof String name) {
            original.name = name;
            original.access = original.access & ~VISIBILITY | ACC_PRIVATE;
            target.methods.add(original);
        }
    }

    /** javac's static initialisers return only at their end. A NOP there keeps two stack-map frames apart. */
    private static void prepend(MethodNode first, MethodNode second) {
        for (AbstractInsnNode instruction : first.instructions.toArray()) {
            if (instruction.getOpcode() == RETURN) {
                first.instructions.set(instruction, new InsnNode(NOP));
            }
        }
        second.instructions.insert(first.instructions);
        second.tryCatchBlocks.addAll(first.tryCatchBlocks);
        second.maxLocals = Math.max(first.maxLocals, second.maxLocals);
        second.maxStack = Math.max(first.maxStack, second.maxStack);
    }

    private void checkNoFieldInitialisers(MethodNode constructor) {
        for (AbstractInsnNode instruction : constructor.instructions) {
            if (instruction instanceof FieldInsnNode store && store.getOpcode() == PUTFIELD) {
                FieldNode field = findField(patch, store.name, store.desc);
                if (field != null && !Marks.ALIAS.isIn(field.invisibleAnnotations)) {
                    throw error("field " + field.name, "has an initialiser, which the target's constructors never run");
                }
            }
        }
    }

    private void claim(Object original, String member) {
        if (original == null) {
            throw error(member, "replaces nothing in " + target.name);
        }
        String earlier = replacedBy.put(target.name + " " + member, patchName);
        if (earlier != null) {
            throw error(member, "is also replaced by " + earlier);
        }
    }

    private <Member> Member inherited(Function<ClassNode, Member> lookUp, String member) {
        for (ClassNode owner = target;; owner = classes.apply(owner.superName)) {
            Member found = lookUp.apply(owner);
            if (found != null) {
                return found;
            }
            if (owner.superName == null) {
                throw error(member, "is an alias of nothing in " + target.name);
            }
        }
    }

    private void checkStatic(int access, int originalAccess, String member) {
        if (((access ^ originalAccess) & ACC_STATIC) != 0) {
            throw error(member, "must be static exactly if the target's is");
        }
    }

    private BuildError error(String member, String fault) {
        return new BuildError(patchName + ": " + member + " " + fault);
    }

    private static List<AnnotationNode> union(List<AnnotationNode> first, List<AnnotationNode> second) {
        List<AnnotationNode> all = new ArrayList<>(first == null ? List.of() : first);
        for (AnnotationNode annotation : second == null ? List.<AnnotationNode>of() : second) {
            if (all.stream().noneMatch(other -> other.desc.equals(annotation.desc))) {
                all.add(annotation);
            }
        }
        return all;
    }

    private static FieldNode findField(ClassNode owner, String name, String descriptor) {
        return owner.fields.stream()
                .filter(field -> field.name.equals(name) && field.desc.equals(descriptor))
                .findAny()
                .orElse(null);
    }

    private static MethodNode findMethod(ClassNode owner, String name, String descriptor) {
        return owner.methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .findAny()
                .orElse(null);
    }
}
