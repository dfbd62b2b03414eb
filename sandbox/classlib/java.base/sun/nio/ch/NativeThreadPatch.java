package sun.nio.ch;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A file operation ends by itself, so no thread needs a signal to get out of one. */
@Patch(NativeThread.class)
final class NativeThreadPatch {
    @Replace
    private static void init() {}

    @Replace
    public static long current() {
        return -1;
    }

    @Replace
    public static void signal(long thread) {}
}
