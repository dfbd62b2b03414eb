package sun.management;

import java.security.AccessController;
import java.security.PrivilegedAction;
import jdk.internal.misc.VM;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Which of the optional measurements the VM makes. It does not time compilation or contention. */
@Patch(VMManagementImpl.class)
final class VmManagementPatch {
    @Alias private static boolean currentThreadCpuTimeSupport;
    @Alias private static boolean otherThreadCpuTimeSupport;
    @Alias private static boolean objectMonitorUsageSupport;
    @Alias private static boolean synchronizerUsageSupport;

    /** That of the management interface in Java 17. */
    @Replace
    private static String getVersion0() {
        return "3.0";
    }

    @Replace
    private static void initOptionalSupportFields() {
        currentThreadCpuTimeSupport = true;
        otherThreadCpuTimeSupport = true;
        objectMonitorUsageSupport = true;
        synchronizerUsageSupport = true;
    }

    @Replace
    public boolean isThreadCpuTimeEnabled() {
        return true;
    }

    @Replace
    public boolean isThreadAllocatedMemoryEnabled() {
        return false;
    }

    @Replace
    @SuppressWarnings("removal")
    private int getProcessId() {
        PrivilegedAction<ProcessHandle> current = ProcessHandle::current;
        return (int) AccessController.doPrivileged(current).pid();
    }

    @Replace
    public String[] getVmArguments0() {
        return VM.getRuntimeArguments();
    }

    @Replace
    public int getAvailableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Replace
    public String getCompilerName() {
        return hasCompiler() ? "Rebrew WebAssembly Compiler" : null;
    }

    private static native boolean hasCompiler();
}
