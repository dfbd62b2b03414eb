package rebrew.compiler;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Asks the VM's own parser and verifier about class files. None of their code runs. */
final class ClassFiles {
    private ClassFiles() {}

    /** Gives the JSON that web/compiler/listing.ts describes, in UTF-8. */
    static native byte[] list(byte[] classFile);

    private static native void link(Class<?> type);

    static void verify(List<Assembler> assemblies, Map<String, byte[]> classes, List<Path> classPath)
            throws IOException {
        URL[] urls = new URL[classPath.size()];
        for (int index = 0; index < urls.length; index++) {
            urls[index] = classPath.get(index).toUri().toURL();
        }
        try (URLClassLoader loader = new URLClassLoader(urls) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                return bytes == null ? super.findClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        }) {
            for (Assembler assembly : assemblies) {
                try {
                    link(loader.loadClass(assembly.binaryName()));
                } catch (LinkageError | ClassNotFoundException | SecurityException rejection) {
                    assembly.warnOf(rejection);
                }
            }
        }
    }
}
