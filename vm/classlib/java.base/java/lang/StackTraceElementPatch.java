package java.lang;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(StackTraceElement.class)
final class StackTraceElementPatch {
    /**
     * Stack traces omit the version of a module that cannot be upgraded. A JDK knows those by their hashes, which our
     * changed modules lack; there java.compiler is the only one of ours that can be.
     */
    @Replace
    private static boolean isHashedInJavaBase(Module module) {
        ModuleLayer boot = ModuleLayer.boot();
        String name = module.getName();
        return boot == null
                || (boot == module.getLayer() && (name.startsWith("java.") || name.startsWith("jdk."))
                        && !name.equals("java.compiler"));
    }
}
