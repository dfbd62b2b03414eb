package rebrew.packer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.tree.ClassNode;
import jdk.internal.org.objectweb.asm.tree.ModuleExportNode;
import jdk.internal.org.objectweb.asm.tree.ModuleNode;
import jdk.internal.org.objectweb.asm.tree.ModuleProvideNode;

/**
 * Brings each module-info.class up to date with our classes. A module gains their packages, and java.base exports a
 * package to just those modules where our code uses it. A line of module-additions.txt adds more:
 *
 * <pre>
 * exports PACKAGE
 * provides SERVICE with CLASS
 * </pre>
 */
final class ModuleDescriptors {
    private static final String FILE_NAME = "module-info.class";

    private final Library library;
    private final Map<String, ClassNode> descriptors = new TreeMap<>();

    ModuleDescriptors(Library library, Sources sources) {
        this.library = library;
        for (String module : library.modules()) {
            if (!module.equals(Entry.JAVA_HOME)) {
                descriptors.put(module, ClassFiles.parse(library.find(module, "", FILE_NAME)));
            }
        }
        for (String module : sources.modules()) {
            if (!library.modules().contains(module)) {
                throw new BuildError("there are sources for " + module + ", which is not a module that we ship");
            }
        }
        descriptors.forEach((module, descriptor) -> {
            forgetAbsentModules(descriptor);
            sources.additions(module).forEach(line -> add(descriptor.module, line));
        });
    }

    void update(List<Entry> ourClasses, Cache cache) throws IOException {
        for (Entry entry : ourClasses) {
            List<String> packages = descriptors.get(entry.module()).module.packages;
            if (!packages.contains(entry.folder()) && library.moduleOf(entry.folder()) != null) {
                packages.add(entry.folder());
            }
            for (String used : ClassFiles.referencedPackages(entry)) {
                String owner = library.moduleOf(used);
                if (owner != null && !owner.equals(entry.module())) {
                    exportTo(descriptors.get(owner).module, used, entry.module());
                }
            }
        }
        List<Entry> files = new ArrayList<>();
        descriptors.forEach((module, descriptor) -> {
            ClassWriter writer = new ClassWriter(0);
            descriptor.accept(writer);
            files.add(Entry.of(module, FILE_NAME, writer.toByteArray()));
        });
        files.forEach(library::put);
        SystemModuleClasses.replace(library, files, cache);
    }

    /** The attributes that ASM does not know hold the platform, and hashes of the modules as they were. */
    private void forgetAbsentModules(ClassNode descriptor) {
        descriptor.attrs = null;
        ModuleNode module = descriptor.module;
        module.packages = Objects.requireNonNullElseGet(module.packages, ArrayList::new);
        module.exports = Objects.requireNonNullElseGet(module.exports, ArrayList::new);
        module.provides = Objects.requireNonNullElseGet(module.provides, ArrayList::new);
        module.exports.removeIf(export -> export.modules.retainAll(descriptors.keySet()) && export.modules.isEmpty());
    }

    private static void add(ModuleNode module, String line) {
        String[] words = line.strip().replace('.', '/').split("\\s+");
        if (words.length == 2 && words[0].equals("exports")) {
            module.exports.removeIf(export -> export.packaze.equals(words[1]));
            module.visitExport(words[1], 0, (String[]) null);
        } else if (words.length == 4 && words[0].equals("provides") && words[2].equals("with")) {
            List<String> providers = new ArrayList<>(List.of(words[3]));
            module.provides.stream()
                    .filter(old -> old.service.equals(words[1]))
                    .forEach(old -> providers.addAll(old.providers));
            module.provides.removeIf(old -> old.service.equals(words[1]));
            module.provides.add(new ModuleProvideNode(words[1], providers));
        } else {
            throw new BuildError(module.name + "'s module-additions.txt has a line that is not understood: " + line);
        }
    }

    private static void exportTo(ModuleNode module, String folder, String reader) {
        ModuleExportNode export =
                module.exports.stream().filter(old -> old.packaze.equals(folder)).findAny().orElse(null);
        if (export == null) {
            module.visitExport(folder, 0, reader);
        } else if (!export.modules.isEmpty() && !export.modules.contains(reader)) {
            export.modules.add(reader);
        }
    }
}
