import java.lang.reflect.InvocationTargetException;

/** Calls {@code run()} in each class that the arguments name, and prints a line for each: its name and its result. */
public final class RunEach {
    private RunEach() {}

    public static void main(String[] names) throws ReflectiveOperationException {
        for (String name : names) {
            Object result;
            try {
                result = Class.forName(name).getMethod("run").invoke(null);
            } catch (InvocationTargetException thrown) {
                result = thrown.getCause();
            }
            System.out.println(name + " " + result);
        }
    }
}
