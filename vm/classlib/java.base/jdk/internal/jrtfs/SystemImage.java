package jdk.internal.jrtfs;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import jdk.internal.jimage.ImageReader.Node;
import rebrew.library.LibraryFiles;

/**
 * The tree behind the jrt:/ file system, over the class library: /modules/MODULE/PATH holds the files, and
 * /packages/PACKAGE/MODULE links to each module that has that folder.
 */
final class SystemImage {
    private Map<String, List<String>> modulesByPackage;

    static SystemImage open() {
        return new SystemImage();
    }

    void close() {}

    byte[] getResource(Node node) {
        return ((File) node).read();
    }

    /** Null if there is none. The file system itself follows links in the middle of a path. */
    Node findNode(String path) {
        if (path.equals("/")) {
            return new Folder(path, () -> List.of("/modules", "/packages"));
        }
        String[] parts = path.substring(1).split("/", 3);
        return switch (parts[0]) {
            case "modules" -> findInModules(path, parts);
            case "packages" -> findInPackages(path, parts);
            default -> null;
        };
    }

    private Node findInModules(String path, String[] parts) {
        if (parts.length == 1) {
            return new Folder(path, () -> children(path, Arrays.asList(LibraryFiles.modules())));
        }
        String inner = parts.length == 3 ? parts[2] : "";
        if (LibraryFiles.contains(parts[1], inner)) {
            return new File(path, parts[1], inner);
        }
        String[] names = LibraryFiles.list(parts[1], inner);
        return names.length == 0 ? null : new Folder(path, () -> children(path, Arrays.asList(names)));
    }

    private Node findInPackages(String path, String[] parts) {
        if (parts.length == 1) {
            return new Folder(path, () -> children(path, modulesByPackage().keySet()));
        }
        List<String> modules = modulesByPackage().get(parts[1]);
        if (modules == null) {
            return null;
        }
        if (parts.length == 2) {
            return new Folder(path, () -> children(path, modules));
        }
        return modules.contains(parts[2]) ? new Link(path, findNode("/modules/" + parts[2])) : null;
    }

    private synchronized Map<String, List<String>> modulesByPackage() {
        if (modulesByPackage == null) {
            modulesByPackage = new TreeMap<>();
            for (String module : LibraryFiles.modules()) {
                for (String path : LibraryFiles.walk(module)) {
                    if (path.endsWith("/")) {
                        String name = withoutSlash(path).replace('/', '.');
                        modulesByPackage.computeIfAbsent(name, absent -> new ArrayList<>()).add(module);
                    }
                }
            }
        }
        return modulesByPackage;
    }

    private static List<String> children(String parent, Iterable<String> names) {
        List<String> paths = new ArrayList<>();
        for (String name : names) {
            paths.add(parent + "/" + withoutSlash(name));
        }
        return paths;
    }

    private static String withoutSlash(String name) {
        return name.endsWith("/") ? name.substring(0, name.length() - 1) : name;
    }

    private final class Folder extends Node {
        private final Supplier<List<String>> childPaths;

        Folder(String path, Supplier<List<String>> childPaths) {
            super(path, Times.EPOCH);
            this.childPaths = childPaths;
        }

        @Override
        public boolean isDirectory() {
            return true;
        }

        @Override
        public List<Node> getChildren() {
            return childPaths.get().stream().map(SystemImage.this::findNode).toList();
        }
    }

    private static final class File extends Node {
        private final String module;
        private final String path;

        File(String fullPath, String module, String path) {
            super(fullPath, Times.EPOCH);
            this.module = module;
            this.path = path;
        }

        byte[] read() {
            return LibraryFiles.read(module, path);
        }

        @Override
        public boolean isResource() {
            return true;
        }

        @Override
        public long size() {
            return read().length;
        }

        @Override
        public String extension() {
            int dot = path.lastIndexOf('.');
            return dot > path.lastIndexOf('/') ? path.substring(dot + 1) : "";
        }
    }

    private static final class Link extends Node {
        private final Node target;

        Link(String path, Node target) {
            super(path, Times.EPOCH);
            this.target = target;
        }

        @Override
        public boolean isLink() {
            return true;
        }

        @Override
        public Node resolveLink(boolean recursive) {
            return target;
        }
    }

    /** A node takes its times from the attributes of the image's own file. The library has no date. */
    private record Times(FileTime lastModifiedTime, FileTime lastAccessTime, FileTime creationTime,
            boolean isRegularFile, boolean isDirectory, boolean isSymbolicLink, boolean isOther, long size,
            Object fileKey) implements BasicFileAttributes {
        private static final FileTime ZERO = FileTime.fromMillis(0);
        static final Times EPOCH = new Times(ZERO, ZERO, ZERO, true, false, false, false, 0, null);
    }
}
