package java.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.snapshot.RecordingProperties;
import rebrew.snapshot.Snapshot;

/** Lets {@link VmBoot} run the phases of start-up. */
@Patch(System.class)
final class SystemPatch {
    @Alias private static native void initPhase1();

    @Alias private static native int initPhase2(boolean printToStderr, boolean printStackTrace);

    @Alias private static native void initPhase3();

    @Alias private static native Properties vm$createPlainProperties(Map<String, String> given);

    @Replace(keepAs = "vm$createPlainProperties")
    private static Properties createProperties(Map<String, String> given) {
        Properties properties = vm$createPlainProperties(given);
        if (Snapshot.point() == Snapshot.NONE) {
            return properties;
        }
        Map<String, String> versions = new HashMap<>();
        VersionProps.init(versions);
        return new RecordingProperties(properties, given, versions.keySet());
    }

    static void vm$phase1() {
        initPhase1();
    }

    static int vm$phase2(boolean printToStderr, boolean printStackTrace) {
        return initPhase2(printToStderr, printStackTrace);
    }

    static void vm$phase3() {
        initPhase3();
    }
}
