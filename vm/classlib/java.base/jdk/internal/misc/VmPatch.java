package jdk.internal.misc;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** No operating system lies beneath. */
@Patch(VM.class)
final class VmPatch {
    @Replace
    private static void initialize() {}

    @Replace
    public static void initializeOSEnvironment() {}

    @Replace
    public static boolean isSetUID() {
        return false;
    }

    @Replace
    public static String[] getRuntimeArguments() {
        return new String[0];
    }
}
