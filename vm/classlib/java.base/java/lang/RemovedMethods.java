package java.lang;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Member;
import java.security.Permission;
import rebrew.patch.Alias;
import rebrew.patch.Patch;

// The methods of java.lang that applets call, and that the releases after Java 8 removed.

@Patch(Thread.class)
final class RemovedFromThread {
    @Alias public native void stop();

    /** Sun never implemented this, and its callers want the thread gone. */
    @Deprecated
    public void destroy() {
        stop();
    }

    /** The thread gets a ThreadDeath, whatever the argument. */
    @Deprecated
    public void stop(Throwable reason) {
        stop();
    }
}

@Patch(Runtime.class)
final class RemovedFromRuntime {
    @Deprecated
    public static void runFinalizersOnExit(boolean enabled) {}

    @Deprecated
    public void traceInstructions(boolean enabled) {}

    @Deprecated
    public void traceMethodCalls(boolean enabled) {}

    @Deprecated
    public InputStream getLocalizedInputStream(InputStream stream) {
        return stream;
    }

    @Deprecated
    public OutputStream getLocalizedOutputStream(OutputStream stream) {
        return stream;
    }
}

@Patch(System.class)
final class RemovedFromSystem {
    @Deprecated
    public static void runFinalizersOnExit(boolean enabled) {}
}

/** Applets call these to learn what they may do. */
@SuppressWarnings("removal")
@Patch(SecurityManager.class)
final class RemovedFromSecurityManager {
    @Alias public native void checkPermission(Permission permission);

    /** Whether a window comes without a warning, which none does. */
    @Deprecated
    public boolean checkTopLevelWindow(Object window) {
        return false;
    }

    /** Every applet may use its own clipboard and its own event queue. */
    @Deprecated
    public void checkSystemClipboardAccess() {}

    @Deprecated
    public void checkAwtEventQueueAccess() {}

    @Deprecated
    public void checkMemberAccess(Class<?> type, int which) {
        if (which != Member.PUBLIC) {
            checkPermission(new RuntimePermission("accessDeclaredMembers"));
        }
    }
}
