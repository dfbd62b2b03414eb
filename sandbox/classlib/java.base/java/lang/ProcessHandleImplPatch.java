package java.lang;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The program is the only process that it can see. */
@Patch(ProcessHandleImpl.class)
final class ProcessHandleImplPatch {
    private static final long OWN_ID = 1;
    private static final long NO_PROCESS = -1;
    private static final long UNKNOWN_START_TIME = 0;

    @Replace
    private static void initNative() {}

    @Replace
    private static long getCurrentPid0() {
        return OWN_ID;
    }

    @Replace
    private static long isAlive0(long id) {
        return id == OWN_ID ? UNKNOWN_START_TIME : NO_PROCESS;
    }

    @Replace
    private static long parent0(long id, long startTime) {
        return NO_PROCESS;
    }

    /** Lists the children of a process or, for zero, every process. */
    @Replace
    private static int getProcessPids0(long parent, long[] ids, long[] parents, long[] startTimes) {
        ids[0] = OWN_ID;
        return parent == 0 ? 1 : 0;
    }
}
