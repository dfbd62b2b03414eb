package jdk.internal.util;

import rebrew.patch.Alias;
import rebrew.patch.Patch;

@Patch(StaticProperty.class)
final class StaticPropertyPatch {
    @Alias private static String USER_DIR;

    private static void vm$resume() {
        USER_DIR = System.getProperty("user.dir");
    }
}
