package jdk.internal.module;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import rebrew.library.LibraryFiles;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Modules are read from the class library, as there is no jimage file. The boot loader's resources come this way. */
@Patch(name = "jdk.internal.module.SystemModuleFinders$SystemModuleReader")
final class SystemModuleReaderPatch {
    @Alias private String module;
    @Alias private volatile boolean closed;

    @Replace
    private boolean containsImageLocation(String name) throws IOException {
        return LibraryFiles.contains(openModule(), name);
    }

    @Replace
    public Optional<ByteBuffer> read(String name) throws IOException {
        byte[] bytes = LibraryFiles.read(openModule(), name);
        return bytes == null ? Optional.empty() : Optional.of(ByteBuffer.wrap(bytes));
    }

    @Replace
    public void release(ByteBuffer buffer) {
        Objects.requireNonNull(buffer);
    }

    @Replace
    public Stream<String> list() throws IOException {
        return LibraryFiles.walk(openModule()).stream().filter(path -> !path.endsWith("/"));
    }

    private String openModule() throws IOException {
        if (closed) {
            throw new IOException("ModuleReader is closed");
        }
        return module;
    }
}
