package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;

/** What the native accessors turn to after some calls. The JDK's would write classes that must not be verified. */
final class MethodAccessorGenerator {
    public MethodAccessor generateMethod(Class<?> holder, String name, Class<?>[] parameterTypes, Class<?> resultType,
            Class<?>[] exceptionTypes, int modifiers) {
        for (Method method : declared(holder::getDeclaredMethods)) {
            if (method.getName().equals(name) && method.getReturnType() == resultType
                    && takes(method, parameterTypes)) {
                return new DirectCall.OfMethod(method);
            }
        }
        return null;
    }

    public ConstructorAccessor generateConstructor(
            Class<?> holder, Class<?>[] parameterTypes, Class<?>[] exceptionTypes, int modifiers) {
        for (Constructor<?> constructor : declared(holder::getDeclaredConstructors)) {
            if (takes(constructor, parameterTypes)) {
                return new DirectCall.OfConstructor(constructor);
            }
        }
        return null;
    }

    private static boolean takes(Executable executable, Class<?>[] parameterTypes) {
        return Arrays.equals(executable.getParameterTypes(), parameterTypes);
    }

    /** None, if another member's signature names a class that is absent. */
    @SuppressWarnings("removal")
    private static <T> List<T> declared(PrivilegedAction<T[]> members) {
        try {
            return Arrays.asList(AccessController.doPrivileged(members));
        } catch (LinkageError absent) {
            return List.of();
        }
    }
}
