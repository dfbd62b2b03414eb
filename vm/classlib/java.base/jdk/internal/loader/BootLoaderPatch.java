package jdk.internal.loader;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(BootLoader.class)
final class BootLoaderPatch {
    /** The JDK's own natives are part of the VM. */
    @Replace
    public static void loadLibrary(String name) {}
}
