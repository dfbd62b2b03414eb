package rebrew.packer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.commons.ClassRemapper;
import jdk.internal.org.objectweb.asm.commons.SimpleRemapper;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.InnerClassNode;
import jdk.internal.org.objectweb.asm.tree.MethodNode;

/** Adds our classes to the library, merging those marked {@code @Patch} into their targets. */
final class Patches {
    private final Library library;
    private final Map<String, String> targetOfPatch = new HashMap<>();
    /** What patches' classes and lambda bodies are called once merged, as {@link SimpleRemapper} wants it. */
    private final Map<String, String> newNames = new HashMap<>();
    private final Map<String, ClassNode> changed = new LinkedHashMap<>();

    private Patches(Library library) {
        this.library = library;
    }

    static void addClasses(Library library, List<Entry> classes) {
        new Patches(library).add(classes.stream().filter(entry -> !entry.folder().equals(Marks.PACKAGE)).toList());
    }

    private void add(List<Entry> classes) {
        Map<String, ClassNode> nodes = new LinkedHashMap<>();
        for (Entry entry : classes) {
            ClassNode node = ClassFiles.parse(entry);
            nodes.put(node.name, node);
            if (Marks.PATCH.isIn(node.invisibleAnnotations)) {
                declarePatch(node, entry.folder());
            } else {
                library.put(entry);
            }
        }
        nodes.replaceAll((name, node) -> renamed(node));
        nodes.forEach((name, node) -> {
            if (!targetOfPatch.containsKey(name)) {
                changed.put(name, node);
            }
        });
        Map<String, String> replacedBy = new HashMap<>();
        nodes.forEach((name, node) -> {
            if (targetOfPatch.containsKey(name)) {
                new PatchMerger(name, node, edit(node.name), this::find, replacedBy).merge();
                adoptNestedClasses(node);
            }
        });
        changed.forEach((name, node) -> library.put(ClassFiles.write(library.findClass(name).module(), node)));
    }

    private void declarePatch(ClassNode patch, String folder) {
        Map<Object, Object> elements = Marks.PATCH.elements(patch.invisibleAnnotations);
        String target = elements.get("value") instanceof Type type
                ? type.getInternalName()
                : String.valueOf(elements.get("name")).replace('.', '/');
        if (target.lastIndexOf('/') != folder.length() || !target.startsWith(folder)) {
            throw new BuildError(patch.name + " must be in the package of its target, " + target);
        }
        if (patch.nestHostClass != null) {
            throw new BuildError(patch.name + " must be a top-level class");
        }
        targetOfPatch.put(patch.name, target);
        newNames.put(patch.name, target);
        for (MethodNode method : patch.methods) {
            if (method.name.startsWith("lambda$")) {
                String suffix = patch.name.substring(folder.length() + 1);
                newNames.put(patch.name + "." + method.name + method.desc, method.name + "$" + suffix);
            }
        }
    }

    private ClassNode renamed(ClassNode node) {
        ClassNode result = new ClassNode();
        node.accept(new ClassRemapper(result, new SimpleRemapper(newNames)));
        return result;
    }

    /** Classes nested in a patch use its private members, so they join the target's nest. */
    private void adoptNestedClasses(ClassNode patch) {
        if (patch.nestMembers == null) {
            return;
        }
        ClassNode target = edit(patch.name);
        ClassNode host = target.nestHostClass == null ? target : edit(target.nestHostClass);
        if (host.nestMembers == null) {
            host.nestMembers = new ArrayList<>();
        }
        for (String member : patch.nestMembers) {
            host.nestMembers.add(member);
            edit(member).nestHostClass = host.name;
        }
        for (InnerClassNode inner : patch.innerClasses) {
            if (patch.nestMembers.contains(inner.name)) {
                target.innerClasses.add(inner);
            }
        }
    }

    private ClassNode find(String name) {
        Entry entry = library.findClass(name);
        if (entry == null) {
            throw new BuildError("a patch names " + name + ", which the library does not have");
        }
        return changed.containsKey(name) ? changed.get(name) : ClassFiles.parse(entry);
    }

    private ClassNode edit(String name) {
        ClassNode node = find(name);
        changed.put(name, node);
        return node;
    }
}
