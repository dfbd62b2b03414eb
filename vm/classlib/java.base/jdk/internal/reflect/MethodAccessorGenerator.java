package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;

/** What the native accessors turn to after some calls. The JDK's would write classes that must not be verified. */
final class MethodAccessorGenerator {
    public MethodAccessor generateMethod(Class<?> holder, String name, Class<?>[] parameterTypes, Class<?> resultType,
            Class<?>[] exceptionTypes, int modifiers) {
        for (Method method : privileged(holder::getDeclaredMethods)) {
            if (method.getName().equals(name) && method.getReturnType() == resultType
                    && takes(method, parameterTypes)) {
                return new DirectCall.OfMethod(method);
            }
        }
        throw new NoSuchMethodError(name);
    }

    public ConstructorAccessor generateConstructor(
            Class<?> holder, Class<?>[] parameterTypes, Class<?>[] exceptionTypes, int modifiers) {
        for (Constructor<?> constructor : privileged(holder::getDeclaredConstructors)) {
            if (takes(constructor, parameterTypes)) {
                return new DirectCall.OfConstructor(constructor);
            }
        }
        throw new NoSuchMethodError("<init>");
    }

    private static boolean takes(Executable executable, Class<?>[] parameterTypes) {
        return Arrays.equals(executable.getParameterTypes(), parameterTypes);
    }

    @SuppressWarnings("removal")
    private static <T> T privileged(PrivilegedAction<T> action) {
        return AccessController.doPrivileged(action);
    }
}
