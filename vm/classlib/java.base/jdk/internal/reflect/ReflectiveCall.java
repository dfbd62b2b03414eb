package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jdk.internal.vm.annotation.Hidden;

/**
 * The part of a reflective call that follows the callee's return. The VM enters it from the JDK's native accessors,
 * once it has checked the arguments. Being a MethodAccessorImpl, it is never taken for the caller.
 */
abstract class ReflectiveCall extends MethodAccessorImpl {
    private ReflectiveCall() {}

    @Hidden
    private static Object invoke(Method method, Object receiver, Object[] arguments, char resultType)
            throws InvocationTargetException {
        try {
            switch (resultType) {
            case 'V': callVoid(method, receiver, arguments); return null;
            case 'Z': return callInt(method, receiver, arguments) != 0;
            case 'B': return (byte) callInt(method, receiver, arguments);
            case 'C': return (char) callInt(method, receiver, arguments);
            case 'S': return (short) callInt(method, receiver, arguments);
            case 'I': return callInt(method, receiver, arguments);
            case 'J': return callLong(method, receiver, arguments);
            case 'F': return callFloat(method, receiver, arguments);
            case 'D': return callDouble(method, receiver, arguments);
            default: return callObject(method, receiver, arguments);
            }
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    @Hidden
    private static Object construct(Constructor<?> constructor, Object instance, Object[] arguments)
            throws InvocationTargetException {
        try {
            callVoid(constructor, instance, arguments);
            return instance;
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    /** Makes an instance of the class, on which it runs a constructor that may be a superclass's. */
    @Hidden
    static native Object instantiate(Class<?> type, Constructor<?> constructor, Object[] arguments)
            throws InstantiationException, InvocationTargetException;

    @Hidden private static native void callVoid(Executable target, Object receiver, Object[] arguments);

    @Hidden private static native int callInt(Executable target, Object receiver, Object[] arguments);

    @Hidden private static native long callLong(Executable target, Object receiver, Object[] arguments);

    @Hidden private static native float callFloat(Executable target, Object receiver, Object[] arguments);

    @Hidden private static native double callDouble(Executable target, Object receiver, Object[] arguments);

    @Hidden private static native Object callObject(Executable target, Object receiver, Object[] arguments);
}
