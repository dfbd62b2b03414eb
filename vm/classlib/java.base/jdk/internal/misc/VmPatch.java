package jdk.internal.misc;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.internal.util.SystemPropsPatch;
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
        // At this limit the library collects dropped buffers. It must come before the VM's own, which counts more.
        directMemory = Runtime.getRuntime().maxMemory() / 8 * 7;
    }

    @Replace
    private static void initialize() {}

    @Replace
    public static void initializeOSEnvironment() {
        vm$resume();
    }

    @Replace
    public static boolean isSetUID() {
        return false;
    }

    /** Of the options, only the properties reach Java. */
    @Replace
    public static String[] getRuntimeArguments() {
        String[] given = SystemPropsPatch.vm$givenProperties();
        List<String> options = new ArrayList<>();
        for (int index = 0; index < given.length; index += 2) {
            if (!given[index].equals("java.class.path")) {
                options.add("-D".concat(given[index]).concat("=").concat(given[index + 1]));
            }
        }
        return options.toArray(new String[0]);
    }
}
