package java.util;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(Locale.class)
final class LocaleSnapshotPatch {
    @Alias private static volatile Locale defaultLocale;
    @Alias private static volatile Locale defaultDisplayLocale;
    @Alias private static volatile Locale defaultFormatLocale;

    @Alias private static native Locale initDefault();

    private static void vm$resume() {
        defaultLocale = initDefault();
        defaultDisplayLocale = null;
        defaultFormatLocale = null;
    }
}
