package jdk.internal.misc;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** There is no class-data archive, so the library builds everything itself. */
@Patch(CDS.class)
final class CdsPatch {
    @Replace
    private static boolean isDumpingClassList0() {
        return false;
    }

    @Replace
    private static boolean isDumpingArchive0() {
        return false;
    }

    @Replace
    private static boolean isSharingEnabled0() {
        return false;
    }

    @Replace
    public static void initializeFromArchive(Class<?> type) {}

    @Replace
    public static long getRandomSeedForDumping() {
        return 0;
    }
}
