package java.security;

/** The arguments of a thread's innermost doPrivileged, where a stack walk finds them even if that frame is compiled. */
@SuppressWarnings("removal")
final class PrivilegedCall {
    AccessControlContext context;
    Class<?> caller;

    private PrivilegedCall() {}

    static native PrivilegedCall ofThread();
}
