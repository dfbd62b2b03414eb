package java.lang;

import java.util.Objects;
import jdk.internal.vm.annotation.Hidden;
import rebrew.host.Denial;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The JDK's own native libraries are part of the VM. Any other is denied. */
@Patch(Runtime.class)
final class RuntimeLibraryPatch {
    @Replace
    void load0(Class<?> caller, String path) {
        checkNativeLibrary(caller, path);
    }

    @Replace
    void loadLibrary0(Class<?> caller, String name) {
        checkNativeLibrary(caller, name);
    }

    @Hidden
    @SuppressWarnings("removal")
    private static void checkNativeLibrary(Class<?> caller, String name) {
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkLink(name);
        }
        Objects.requireNonNull(name);
        if (caller == null || caller.getModule().getLayer() != ModuleLayer.boot()) {
            throw Denial.ofLibrary(name);
        }
    }
}
