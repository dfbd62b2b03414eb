package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Makes instances of a class with the constructor of one of its superclasses, as deserialization does. */
final class SerializationConstructor extends ConstructorAccessorImpl {
    private final Class<?> type;
    private final Constructor<?> constructor;

    SerializationConstructor(Class<?> type, Constructor<?> constructor) {
        this.type = type;
        this.constructor = constructor;
    }

    @Override
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        return ReflectiveCall.instantiate(type, constructor, arguments);
    }
}
