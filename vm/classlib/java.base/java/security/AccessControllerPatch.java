package java.security;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Hidden;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Keeps {@link PrivilegedCall} up to date. */
@Patch(AccessController.class)
@SuppressWarnings("removal")
final class AccessControllerPatch {
    @Alias private static native AccessControlContext checkContext(AccessControlContext context, Class<?> caller);

    @Replace
    @Hidden
    @ForceInline
    static <T> T executePrivileged(PrivilegedAction<T> action, AccessControlContext context, Class<?> caller) {
        PrivilegedCall call = PrivilegedCall.ofThread();
        AccessControlContext outerContext = call.context;
        Class<?> outerCaller = call.caller;
        try {
            vm$enter(call, context, caller);
            return action.run();
        } finally {
            call.context = outerContext;
            call.caller = outerCaller;
        }
    }

    @Replace
    @Hidden
    @ForceInline
    static <T> T executePrivileged(PrivilegedExceptionAction<T> action, AccessControlContext context, Class<?> caller)
            throws Exception {
        PrivilegedCall call = PrivilegedCall.ofThread();
        AccessControlContext outerContext = call.context;
        Class<?> outerCaller = call.caller;
        try {
            vm$enter(call, context, caller);
            return action.run();
        } finally {
            call.context = outerContext;
            call.caller = outerCaller;
        }
    }

    @Hidden
    @ForceInline
    private static void vm$enter(PrivilegedCall call, AccessControlContext context, Class<?> caller) {
        call.caller = caller;
        call.context = context;
        if (context != null) {
            call.context = checkContext(context, caller);
        }
    }
}
