package sun.nio.ch;

import rebrew.host.Denial;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Selectors and asynchronous socket channels both begin here. */
@Patch(EPoll.class)
final class EPollPatch {
    /** The original asks the system for the layout of its events. */
    @Replace(name = "<clinit>")
    private static void initialize() {}

    @Replace
    static int create() {
        throw Denial.ofSocket("a selector of sockets");
    }
}
