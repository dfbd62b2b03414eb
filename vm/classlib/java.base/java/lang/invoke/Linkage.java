package java.lang.invoke;

import java.util.Arrays;
import jdk.internal.vm.annotation.Hidden;

/**
 * The VM's way into MethodHandleNatives. The VM cannot wait for a result, so each method here stores its own, under the
 * key that it was given, and the instruction finds that when it runs again.
 *
 * <p>A signature is a method's result type followed by its parameter types, or a field's type alone.
 */
final class Linkage {
    private Linkage() {}

    @Hidden
    private static void linkMethodType(Class<?> caller, int key, Class<?>[] signature) {
        bindConstant(caller, key, methodType(signature));
    }

    @Hidden
    private static void linkMethodHandle(
            Class<?> caller, int key, int kind, Class<?> named, String name, Class<?>[] signature) {
        try {
            Object type = MethodHandleNatives.refKindIsField((byte) kind) ? signature[0] : methodType(signature);
            bindConstant(caller, key, MethodHandleNatives.linkMethodHandleConstant(caller, kind, named, name, type));
        } catch (LinkageError error) {
            fail(caller, key, error);
        }
    }

    @Hidden
    private static void linkConstant(
            Class<?> caller, int key, MethodHandle bootstrap, String name, Class<?> type, Object[] arguments) {
        try {
            Object value = MethodHandleNatives.linkDynamicConstant(caller, key, bootstrap, name, type, pack(arguments));
            bindConstant(caller, key, value);
        } catch (LinkageError error) {
            fail(caller, key, error);
        }
    }

    @Hidden
    private static void linkCallSite(
            Class<?> caller, int key, MethodHandle bootstrap, String name, Class<?>[] signature, Object[] arguments) {
        try {
            Object[] appendix = new Object[1];
            MemberName invoker = MethodHandleNatives.linkCallSite(
                    caller, key, bootstrap, name, methodType(signature), pack(arguments), appendix);
            bindSite(caller, key, invoker, appendix[0]);
        } catch (LinkageError error) {
            fail(caller, key, error);
        }
    }

    @Hidden
    private static void linkPolymorphicCall(
            Class<?> caller, int key, Class<?> declaring, String name, Class<?>[] signature) {
        Object[] appendix = new Object[1];
        MemberName invoker = MethodHandleNatives.linkMethod(
                caller, MethodHandleInfo.REF_invokeVirtual, declaring, name, methodType(signature), appendix);
        bindSite(caller, key, invoker, appendix[0]);
    }

    @Hidden
    private static MethodType methodType(Class<?>[] signature) {
        return MethodHandleNatives.findMethodHandleType(
                signature[0], Arrays.copyOfRange(signature, 1, signature.length));
    }

    /** The JDK takes null for no arguments, and a single one bare wherever that cannot be mistaken. */
    private static Object pack(Object[] arguments) {
        if (arguments.length == 0) {
            return null;
        }
        Object first = arguments[0];
        return arguments.length == 1 && first != null && !first.getClass().isArray() ? first : arguments;
    }

    @Hidden private static native void bindConstant(Class<?> caller, int key, Object value);

    @Hidden private static native void bindSite(Class<?> caller, int key, MemberName invoker, Object appendix);

    /** Remembers the error and throws it, unless another thread has had an answer in the meantime. */
    @Hidden private static native void fail(Class<?> caller, int key, LinkageError error);
}
