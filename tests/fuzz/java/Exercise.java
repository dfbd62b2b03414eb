import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** Defines a class from any bytes, asks reflection all about it, and calls each of its methods some times. */
final class Exercise extends ClassLoader {
    /** The class must not reach what would disturb the next one: threads, streams, the VM's exit. */
    private static final Set<String> VISIBLE = Set.of("Object", "String", "StringBuilder", "CharSequence", "Math",
            "Integer", "Long", "Double", "Number", "Class", "Throwable", "Runnable", "Comparable", "Cloneable",
            "Record", "Enum", "Deprecated", "invoke.LambdaMetafactory", "invoke.StringConcatFactory",
            "invoke.MethodHandles$Lookup", "invoke.MethodHandle", "invoke.MethodType", "invoke.CallSite",
            "invoke.TypeDescriptor", "runtime.ObjectMethods");

    private Exercise() {}

    /** Throws a LinkageError if the VM refuses the class. What its code throws is ignored. */
    static void run(byte[] bytes, int calls) throws ClassNotFoundException {
        Exercise loader = new Exercise();
        Class<?> type = loader.defineClass(null, bytes, 0, bytes.length);
        inspect(type);
        Class.forName(type.getName(), true, loader);
        Object instance = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            Object made = attempt(() -> constructor.newInstance(argumentsFor(constructor)));
            instance = made != null ? made : instance;
        }
        Object receiver = instance;
        for (Method method : type.getDeclaredMethods()) {
            for (int call = 0; call < calls; call++) {
                attempt(() -> touch(method.invoke(receiver, argumentsFor(method))));
            }
        }
        for (Field field : type.getDeclaredFields()) {
            attempt(() -> field.trySetAccessible() ? touch(field.get(receiver)) : null);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String shortName = name.startsWith("java.lang.") ? name.substring("java.lang.".length()) : "";
        if (VISIBLE.contains(shortName) || shortName.endsWith("Exception") || shortName.endsWith("Error")) {
            return Class.forName(name, false, null);
        }
        throw new ClassNotFoundException(name);
    }

    /** These read attributes that loading has only checked. */
    private static void inspect(Class<?> type) {
        List<Callable<?>> questions =
                List.of(type::getDeclaredClasses, type::getDeclaringClass, type::getEnclosingMethod,
                        type::getSimpleName, type::getModifiers, type::getNestMembers, type::getPermittedSubclasses,
                        type::getRecordComponents, type::getTypeParameters, type::getDeclaredAnnotations);
        for (Callable<?> question : questions) {
            attempt(question);
        }
    }

    private static Object[] argumentsFor(Executable executable) {
        executable.setAccessible(true);
        attempt(executable::getParameters);
        Class<?>[] types = executable.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            Class<?> type = types[index];
            if (type.isArray()) {
                arguments[index] = Array.newInstance(type.getComponentType(), 5);
            } else if (type.isPrimitive()) {
                arguments[index] = type == int.class ? 5 + index : Array.get(Array.newInstance(type, 1), 0);
            } else if (type.isInstance("text")) {
                arguments[index] = "text";
            }
        }
        return arguments;
    }

    /** A forged reference shows when its header is read. */
    private static Object touch(Object value) {
        return value == null ? null : value.getClass().getName();
    }

    private static Object attempt(Callable<?> action) {
        try {
            return action.call();
        } catch (Throwable failure) {
            return null;
        }
    }
}
