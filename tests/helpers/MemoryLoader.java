import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Defines the classes that it is given in preference to its parent's. */
class MemoryLoader extends ClassLoader {
    /** The names that it has defined or failed to find, in the order asked. */
    final List<String> requests = new ArrayList<>();

    private final Map<String, byte[]> files = new HashMap<>();

    MemoryLoader(ClassLoader parent, Assembler... classes) {
        super("memory", parent);
        for (Assembler each : classes)
            add(each.name, each.toBytes());
    }

    MemoryLoader(Assembler... classes) {
        this(null, classes);
    }

    final MemoryLoader add(String internalName, byte[] bytes) {
        files.put(internalName.replace('/', '.'), bytes);
        return this;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> known = findLoadedClass(name);
        if (known != null)
            return known;
        if (!name.startsWith("java."))
            requests.add(name);
        byte[] bytes = files.get(name);
        return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
    }

    /** Links a class without running any of it. Gives what that throws, or null. */
    Throwable link(String name) {
        try {
            loadClass(name).getFields();
            return null;
        } catch (ClassNotFoundException | LinkageError | SecurityException error) {
            return error;
        }
    }

    /** Calls a public static method. Gives its result, or what it or its class throws. */
    Object call(String className, String methodName, Object... arguments) {
        try {
            for (Method method : loadClass(className).getMethods()) {
                if (method.getName().equals(methodName))
                    return method.invoke(null, arguments);
            }
            throw new NoSuchMethodException(methodName);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause();
        } catch (ReflectiveOperationException | LinkageError error) {
            return error;
        }
    }

    /** The first line of an outcome, without the numbers that differ from run to run. */
    static String describe(Object outcome) {
        String text = String.valueOf(outcome).lines().findFirst().orElse("");
        for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', at + 1)) {
            int end = at + 1;
            while (end < text.length() && "0123456789abcdefx".indexOf(text.charAt(end)) >= 0)
                end++;
            text = text.substring(0, at + 1) + text.substring(end);
        }
        return text;
    }

    /** An outcome, but only the class of an error. */
    static String classify(Object outcome) {
        return outcome instanceof Throwable ? outcome.getClass().getName() : String.valueOf(outcome);
    }
}
