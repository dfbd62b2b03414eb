package rebrew.packer;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.util.List;
import jdk.tools.jlink.internal.ResourcePoolManager;
import jdk.tools.jlink.internal.plugins.SystemModulesPlugin;
import jdk.tools.jlink.plugin.ResourcePool;
import jdk.tools.jlink.plugin.ResourcePoolEntry;

/**
 * The classes that let the JDK boot its module system without parsing or resolving anything. jlink's own plug-in
 * generates them, here for our set of modules. It is given only the descriptors, as a whole link takes far longer.
 */
final class SystemModuleClasses {
    private static final String BASE = "java.base";
    private static final String PREFIX = "jdk/internal/module/SystemModules";

    private SystemModuleClasses() {}

    static void replace(Library library, List<Entry> descriptors, Cache cache) throws IOException {
        library.removeNestedClasses(library.findClass(PREFIX));
        cache.entries(Cache.key("system modules", descriptors), () -> generate(descriptors)).forEach(library::put);
    }

    private static List<Entry> generate(List<Entry> descriptors) {
        ResourcePoolManager input = new ResourcePoolManager();
        for (Entry descriptor : descriptors) {
            String root = "/" + descriptor.module() + "/";
            input.add(ResourcePoolEntry.create(root + descriptor.name(), descriptor.bytes()));
            // The plug-in takes a module's packages from the names of its entries.
            for (String name : ModuleDescriptor.read(ByteBuffer.wrap(descriptor.bytes())).packages()) {
                input.add(ResourcePoolEntry.create(root + name.replace('.', '/') + "/Empty.class", new byte[0]));
            }
        }
        ResourcePool output = new SystemModulesPlugin().transform(
                input.resourcePool(), new ResourcePoolManager().resourcePoolBuilder());
        String root = "/" + BASE + "/";
        return output.entries()
                .filter(entry -> entry.path().startsWith(root + PREFIX))
                .map(entry -> Entry.of(BASE, entry.path().substring(root.length()), entry.contentBytes()))
                .map(ClassFiles::stripped)
                .toList();
    }
}
