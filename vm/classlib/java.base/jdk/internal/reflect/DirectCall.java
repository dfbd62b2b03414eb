package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.BiFunction;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.Hidden;
import sun.invoke.util.Wrapper;

/**
 * The accessors of a method or constructor that has been called often. Arguments of just the right classes go to a
 * class that the VM writes. Any others take the native accessor's way, which widens them or says what is wrong.
 */
final class DirectCall {
    private final BiFunction<Object, Object[], Object> call;
    private final Class<?> receiverType;
    private final Class<?>[] parameterTypes;
    private final Class<?>[] argumentTypes;

    @SuppressWarnings("unchecked")
    private DirectCall(Executable target) {
        boolean takesReceiver = target instanceof Method && !Modifier.isStatic(target.getModifiers());
        receiverType = takesReceiver ? target.getDeclaringClass() : null;
        parameterTypes = target.getParameterTypes();
        argumentTypes = parameterTypes.clone();
        for (int at = 0; at < argumentTypes.length; at++) {
            argumentTypes[at] = Wrapper.asWrapperType(argumentTypes[at]);
        }
        Class<?> written =
                write(target, target instanceof Method method ? method.getReturnType() : void.class, parameterTypes);
        try {
            call = written == null
                    ? null
                    : (BiFunction<Object, Object[], Object>) Unsafe.getUnsafe().allocateInstance(written);
        } catch (InstantiationException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** Null for a native method, or one that asks who its caller is. */
    private static native Class<?> write(Executable target, Class<?> resultType, Class<?>[] parameterTypes);

    private boolean accepts(Object receiver, Object[] arguments) {
        if (call == null || (arguments == null ? 0 : arguments.length) != argumentTypes.length
                || (receiverType != null && !receiverType.isInstance(receiver))) {
            return false;
        }
        for (int at = 0; at < argumentTypes.length; at++) {
            Class<?> type = argumentTypes[at];
            if (arguments[at] == null ? type != parameterTypes[at] : !type.isInstance(arguments[at])) {
                return false;
            }
        }
        return true;
    }

    @Hidden
    private Object run(Object receiver, Object[] arguments) throws InvocationTargetException {
        try {
            return call.apply(receiver, arguments);
        } catch (Throwable thrown) {
            throw new InvocationTargetException(thrown);
        }
    }

    static final class OfMethod extends MethodAccessorImpl {
        private final Method method;
        private final DirectCall direct;

        OfMethod(Method method) {
            this.method = method;
            direct = new DirectCall(method);
        }

        @Override
        public Object invoke(Object receiver, Object[] arguments) throws InvocationTargetException {
            return direct.accepts(receiver, arguments)
                    ? direct.run(receiver, arguments)
                    : new NativeMethodAccessorImpl(method).invoke(receiver, arguments);
        }
    }

    static final class OfConstructor extends ConstructorAccessorImpl {
        private final Constructor<?> constructor;
        private final DirectCall direct;

        OfConstructor(Constructor<?> constructor) {
            this.constructor = constructor;
            direct = new DirectCall(constructor);
        }

        @Override
        public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
            return direct.accepts(null, arguments)
                    ? direct.run(null, arguments)
                    : new NativeConstructorAccessorImpl(constructor).newInstance(arguments);
        }
    }
}
