package java.lang;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

/** Lets {@link VmBoot} run the phases of start-up. */
@Patch(System.class)
final class SystemPatch {
    @Alias private static native void initPhase1();

    @Alias private static native int initPhase2(boolean printToStderr, boolean printStackTrace);

    @Alias private static native void initPhase3();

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
