package jdk.internal.misc;

import java.util.List;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Programs may install handlers, and raise signals themselves. None comes from outside. */
@Patch(Signal.class)
final class SignalPatch {
    @Alias private static native void dispatch(int number);

    /** Linux's numbers. */
    @Replace
    private static int findSignal0(String name) {
        int index = List.of("HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2",
                                "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG",
                                "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR", "SYS")
                            .indexOf(name);
        return index >= 0 ? index + 1 : -1;
    }

    /** The answer is the earlier native handler, and 0 is the default one. */
    @Replace
    private static long handle0(int number, long nativeHandler) {
        return 0;
    }

    @Replace
    private static void raise0(int number) {
        dispatch(number);
    }
}
