package java.lang;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;
import rebrew.snapshot.Snapshot;
import sun.launcher.LauncherHelper;

/** The main thread's life: it boots the library, runs the program, and ends the VM. */
final class VmBoot {
    private static final int LAUNCH_CLASS = 1;
    private static final int LAUNCH_SOURCE = 4;

    private VmBoot() {}

    @Hidden
    static void boot() {
        try {
            startLibrary();
        } catch (Throwable failure) {
            fail(failure);
        }
        ThreadPatch main = ThreadPatch.vm$current();
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        int status = 0;
        try {
            do {
                launch();
            } while (Snapshot.pass(Snapshot.REHEARSED));
        } catch (Throwable uncaught) {
            status = 1;
            main.vm$report(uncaught);
        }
        try {
            // Threads may join the main one, so another waits for them.
            Thread last = new Thread(group, null, "DestroyJavaVM", 0, false);
            main.vm$terminate();
            become(last);
        } catch (Throwable failure) {
            // With no room even for that, the main thread does the waiting.
        }
        awaitOtherThreads();
        try {
            Shutdown.shutdown();
        } finally {
            Shutdown.halt(status);
        }
    }

    private static void startLibrary() throws ClassNotFoundException {
        // First of all, since the VM cannot throw without it.
        new Throwable(null, null, false, false).getCause();
        ThreadPatch.vm$current().vm$constructMain(ThreadGroupPatch.vm$createMain());
        // It gives reflection its way into java.lang.reflect.
        Unsafe.getUnsafe().ensureClassInitialized(Method.class);
        SystemPatch.vm$phase1();
        Class.forName("java.lang.ref.Finalizer", true, null);
        if (SystemPatch.vm$phase2(true, true) != 0) {
            Shutdown.halt(1);
        }
        Snapshot.pass(Snapshot.BOOTED);
        SystemPatch.vm$phase3();
    }

    @Hidden
    private static void launch() {
        startClock();
        int mode = launchMode();
        String name = mainName();
        String[] arguments = arguments();
        if (mode == LAUNCH_SOURCE || mode == LAUNCH_CLASS && isAppletToView(name)) {
            String[] withName = new String[arguments.length + 1];
            withName[0] = name;
            System.arraycopy(arguments, 0, withName, 1, arguments.length);
            arguments = withName;
            name = mode == LAUNCH_SOURCE ? "jdk.compiler/com.sun.tools.javac.launcher.Main" : "rebrew.applet.Viewer";
        }
        callMain(LauncherHelper.checkAndLoadMain(true, mode, name), arguments);
    }

    /** An applet with no main method, in a run that has a display. The launcher reports whatever goes wrong here. */
    private static boolean isAppletToView(String name) {
        if (System.getProperty("rebrew.display") == null) {
            return false;
        }
        try {
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            Class<?> applet = type;
            while (applet != null && !applet.getName().equals("java.applet.Applet")) {
                applet = applet.getSuperclass();
            }
            return applet != null && !Modifier.isStatic(type.getMethod("main", String[].class).getModifiers());
        } catch (NoSuchMethodException absent) {
            return true;
        } catch (ClassNotFoundException | LinkageError failure) {
            return false;
        }
    }

    private static native void startClock();

    private static native int launchMode();

    private static native String mainName();

    private static native String[] arguments();

    @Hidden private static native void callMain(Class<?> type, String[] arguments);

    private static native void become(Thread thread);

    private static native void awaitOtherThreads();

    /** Reports without the library's help, and exits. */
    private static native void fail(Throwable failure);
}
