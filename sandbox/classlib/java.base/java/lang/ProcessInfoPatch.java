package java.lang;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(ProcessHandleImpl.Info.class)
final class ProcessInfoPatch {
    /** Leaves every fact unknown, as each would describe the host. */
    @Replace
    private void info0(long id) {}
}
