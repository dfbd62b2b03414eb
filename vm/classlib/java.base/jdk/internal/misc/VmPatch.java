package jdk.internal.misc;

import java.util.Map;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** No operating system lies beneath. */
@Patch(VM.class)
public final class VmPatch {
    @Alias private static Map<String, String> savedProps;
    @Alias private static long directMemory;

    public static void vm$saveProperty(String name, String value) {
        savedProps.put(name, value);
    }

    private static void vm$resume() {
        directMemory = Runtime.getRuntime().maxMemory();
    }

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
