package rebrew.packer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * Builds the class library: the JDK's files, with ours added and our patches merged, as an index and chunks.
 * scripts/targets/classlib.js runs it, and vm/library reads what it writes.
 */
public final class Packer {
    private Packer() {}

    /** Arguments: the archive that {@link JdkArchive} wrote, a cache, the groups, the output, and source folders. */
    public static void main(String[] args) throws IOException {
        List<Path> paths = Arrays.stream(args).map(Path::of).toList();
        Cache cache = new Cache(paths.get(1));
        try {
            Library library = JdkArchive.read(paths.get(0));
            Sources sources = new Sources(paths.subList(4, paths.size()));
            ModuleDescriptors descriptors = new ModuleDescriptors(library, sources);

            List<Entry> classes = new SourceCompiler(sources, cache).compile();
            classes.forEach(entry -> library.removeNestedClasses(entry));
            sources.resources().forEach(library::put);
            Patches.addClasses(library, classes);
            descriptors.update(classes, cache);

            new LibraryWriter(cache).write(library, Grouping.chunks(library, paths.get(2)), paths.get(3));
        } catch (BuildError error) {
            System.err.println("error: " + error.getMessage());
            System.exit(1);
        }
    }
}
