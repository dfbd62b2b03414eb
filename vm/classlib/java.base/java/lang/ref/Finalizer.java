package java.lang.ref;

import jdk.internal.access.SharedSecrets;

/** Runs finalizers. The collector itself tracks the objects that have one. */
final class Finalizer extends Thread {
    private static final ThreadGroup SYSTEM_GROUP = Thread.currentThread().getThreadGroup().getParent();

    static {
        Thread finalizer = new Finalizer("Finalizer", true);
        finalizer.setPriority(Thread.MAX_PRIORITY - 2);
        finalizer.setDaemon(true);
        finalizer.start();
    }

    private final boolean forever;

    private Finalizer(String name, boolean forever) {
        super(SYSTEM_GROUP, null, name, 0, false);
        this.forever = forever;
    }

    /** On a thread of its own, so that finalizers do not see the caller's locks or permissions. */
    @SuppressWarnings("removal")
    static void runFinalization() {
        Thread secondary = java.security.AccessController.doPrivileged(
                (java.security.PrivilegedAction<Thread>) () -> new Finalizer("Secondary finalizer", false));
        secondary.start();
        try {
            secondary.join();
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void run() {
        while (Thread.currentThread() == this && finalizeNext()) {
            Thread.interrupted();
        }
    }

    /** A method of its own, so that no local keeps the object alive afterwards. */
    private boolean finalizeNext() {
        Object object = next(forever);
        if (object == null) {
            return false;
        }
        try {
            SharedSecrets.getJavaLangAccess().invokeFinalize(object);
        } catch (Throwable ignored) {
            // JLS 12.6: an uncaught exception ends that finalizer, and nothing else.
        }
        return true;
    }

    private static native Object next(boolean wait);
}
