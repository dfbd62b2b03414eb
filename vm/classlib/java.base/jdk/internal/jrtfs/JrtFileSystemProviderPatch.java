package jdk.internal.jrtfs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.Map;
import jdk.internal.util.StaticProperty;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Compilers name the runtime to open by its home. Ours has no lib/jrt-fs.jar, and needs none to read itself. */
@Patch(JrtFileSystemProvider.class)
final class JrtFileSystemProviderPatch {
    @Replace(keepAs = "openOtherRuntime")
    private FileSystem newFileSystem(String home, URI uri, Map<String, ?> environment) throws IOException {
        if (Path.of(home).normalize().equals(Path.of(StaticProperty.javaHome()))) {
            return newFileSystem(uri, Map.of());
        }
        return openOtherRuntime(home, uri, environment);
    }

    @Alias public native FileSystem newFileSystem(URI uri, Map<String, ?> environment) throws IOException;

    @Alias
    private native FileSystem openOtherRuntime(String home, URI uri, Map<String, ?> environment) throws IOException;
}
