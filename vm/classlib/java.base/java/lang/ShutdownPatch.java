package java.lang;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(Shutdown.class)
final class ShutdownPatch {
    /** HotSpot ends its flight recording here. */
    @Replace
    static void beforeHalt() {}
}
