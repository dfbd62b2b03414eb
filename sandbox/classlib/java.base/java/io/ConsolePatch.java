package java.io;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The standard streams are never a terminal, so {@code System.console()} is null. */
@Patch(Console.class)
final class ConsolePatch {
    @Replace
    private static boolean istty() {
        return false;
    }

    @Replace
    private static String encoding() {
        return null;
    }
}
