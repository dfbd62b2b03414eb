package rebrew.compiler;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import sun.net.www.ParseUtil;

/** Gives javac its sources from memory, and keeps the classes that it writes there. */
final class MemoryFiles extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private static final URI NOWHERE = URI.create("memory:/");

    /** By binary name. Those that are here at the start head the class path. */
    Map<String, byte[]> classes;

    MemoryFiles(StandardJavaFileManager standard) {
        super(standard);
    }

    static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Source(String path, String text) {
            super(NOWHERE, Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public URI toUri() {
            return URI.create("memory:/" + ParseUtil.encodePath(path, false));
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return path.substring(path.lastIndexOf('/') + 1).equals(simpleName.concat(kind.extension));
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private final class Compiled extends SimpleJavaFileObject {
        private final String name;

        Compiled(String name) {
            super(NOWHERE, Kind.CLASS);
            this.name = name;
        }

        @Override
        public String getName() {
            return name.concat(".class");
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(classes.get(name));
        }

        @Override
        public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    classes.put(name, toByteArray());
                }
            };
        }
    }

    /** A plug-in on the class path may start unasked, and would then be there for everyone's later compilations. */
    @Override
    public ClassLoader getClassLoader(Location location) {
        return ClassLoader.getPlatformClassLoader();
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject from) {
        return new Compiled(name);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        Iterable<JavaFileObject> stored = super.list(location, packageName, kinds, recurse);
        if (location != StandardLocation.CLASS_PATH || !kinds.contains(JavaFileObject.Kind.CLASS)) {
            return stored;
        }
        List<JavaFileObject> files = new ArrayList<>();
        for (String name : classes.keySet()) {
            if (name.substring(0, Math.max(0, name.lastIndexOf('.'))).equals(packageName)) {
                files.add(new Compiled(name));
            }
        }
        stored.forEach(files::add);
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Compiled compiled ? compiled.name : super.inferBinaryName(location, file);
    }

    @Override
    public boolean isSameFile(FileObject first, FileObject second) {
        return first == second
                || !(first instanceof SimpleJavaFileObject || second instanceof SimpleJavaFileObject)
                && super.isSameFile(first, second);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source || super.contains(location, file);
    }
}
