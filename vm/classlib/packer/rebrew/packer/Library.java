package rebrew.packer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Every file of the class library, in the order of the index: by folder, then module, then name. */
final class Library {
    record Folder(String path, String module) implements Comparable<Folder> {
        @Override
        public int compareTo(Folder other) {
            int order = path.compareTo(other.path);
            return order != 0 ? order : module.compareTo(other.module);
        }
    }

    private final NavigableMap<Folder, NavigableMap<String, Entry>> folders = new TreeMap<>();
    private final Map<String, String> moduleOfPackage = new HashMap<>();
    private final SortedSet<String> modules = new TreeSet<>();

    void put(Entry entry) {
        if (entry.isClass()) {
            String owner = moduleOfPackage.putIfAbsent(entry.folder(), entry.module());
            if (owner != null && !owner.equals(entry.module())) {
                throw new BuildError("package " + entry.folder() + " is in both " + owner + " and " + entry.module());
            }
        }
        modules.add(entry.module());
        filesBeside(entry).put(entry.name(), entry);
    }

    /** A class of ours that has a JDK class's name takes the place of its nested classes too. */
    void removeNestedClasses(Entry outer) {
        NavigableMap<String, Entry> files = folders.get(new Folder(outer.folder(), outer.module()));
        if (files != null) {
            files.subMap(outer.name().replace(".class", "$"), outer.name().replace(".class", "%")).clear();
        }
    }

    private NavigableMap<String, Entry> filesBeside(Entry entry) {
        return folders.computeIfAbsent(new Folder(entry.folder(), entry.module()), folder -> new TreeMap<>());
    }

    /** Null if there is none. */
    Entry findClass(String internalName) {
        int slash = internalName.lastIndexOf('/');
        String folder = internalName.substring(0, Math.max(slash, 0));
        String module = moduleOf(folder);
        return module == null ? null : find(module, folder, internalName.substring(slash + 1) + ".class");
    }

    /** Null if there is none. */
    Entry find(String module, String folder, String name) {
        Map<String, Entry> files = folders.get(new Folder(folder, module));
        return files == null ? null : files.get(name);
    }

    /** Null if no module has classes in that folder. */
    String moduleOf(String folder) {
        return moduleOfPackage.get(folder);
    }

    /** Includes {@link Entry#JAVA_HOME}. */
    List<String> modules() {
        return List.copyOf(modules);
    }

    List<Collection<Entry>> folders() {
        List<Collection<Entry>> contents = new ArrayList<>();
        folders.values().forEach(files -> contents.add(files.values()));
        return contents;
    }
}
