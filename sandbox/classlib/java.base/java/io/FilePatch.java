package java.io;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(File.class)
final class FilePatch {
    @Alias private String path;

    /** The path that the security manager was shown. A subclass can make {@code getPath} give another. */
    static String pathField(Object file) {
        return ((FilePatch) file).path;
    }
}
