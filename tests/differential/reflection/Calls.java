// gc-stress: 200
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.Callable;

/** Reflective calls and field accesses: conversions, dispatch, refusals and stack traces. */
public class Calls {
    interface Greeter {
        default String greet() {
            return "default";
        }

        static String make() {
            return "static";
        }
    }

    abstract static class Parent implements Greeter {
        private String secret() {
            return "parent";
        }

        abstract String name();
    }

    static class Child extends Parent {
        static final Integer FIXED = 1;
        static long wide = 5;
        static Object shared;
        final char letter;
        volatile short small;

        Child(char letter) {
            if (letter == '!') {
                throw new IllegalStateException("bad letter");
            }
            this.letter = letter;
        }

        String secret() {
            return "child";
        }

        @Override
        String name() {
            return "child " + letter;
        }
    }

    static class Broken {
        static int value = Integer.parseInt("x");

        static void run() {}
    }

    record Point(int x) {}

    static boolean echo(boolean value) {
        return value;
    }

    static byte echo(byte value) {
        return value;
    }

    static char echo(char value) {
        return value;
    }

    static short echo(short value) {
        return value;
    }

    static int echo(int value) {
        return value;
    }

    static long echo(long value) {
        return value;
    }

    static float echo(float value) {
        return value;
    }

    static double echo(double value) {
        return value;
    }

    static Number echo(Number value) {
        return value;
    }

    static synchronized String mix(long a, int b, double c, String d, float e) {
        return a + " " + b + " " + c + " " + d + " " + e;
    }

    static void fail() throws Exception {
        throw new Exception("from the callee");
    }

    public static void main(String[] arguments) throws Exception {
        Object[] values = {true, (byte) -1, 'c', (short) -2, 16_777_217, 1L << 40, 1.5f, 2.5, "text"};
        Method[] methods = Calls.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::toString));
        for (Method method : methods) {
            for (Object value : method.getName().equals("echo") ? values : new Object[0]) {
                print(() -> method.getReturnType() + " " + method.invoke(null, value));
            }
        }
        print(() -> Calls.class.getDeclaredMethod("echo", int.class).invoke(null, (Object) null));
        Method mix =
                Calls.class.getDeclaredMethod("mix", long.class, int.class, double.class, String.class, float.class);
        print(() -> mix.invoke(null, 1, 2));
        int length = 0;
        for (int round = 0; round < 20_000; round++) {
            length += ((String) mix.invoke("ignored", round, 'a', 3f, null, 4L)).length();
        }
        System.out.println(length);

        Child child = new Child('k');
        Method secret = Parent.class.getDeclaredMethod("secret");
        secret.setAccessible(true);
        print(() -> secret.invoke(child));
        print(() -> secret.invoke(null));
        print(() -> secret.invoke("other"));
        print(() -> Parent.class.getDeclaredMethod("name").invoke(child));
        print(() -> Child.class.getMethod("greet").invoke(child));
        print(() -> Greeter.class.getMethod("make").invoke(null));
        print(() -> Object.class.getMethod("equals", Object.class).invoke(new int[0], child));
        print(() -> String.class.getDeclaredMethod("coder").invoke(""));
        print(() -> Broken.class.getDeclaredMethod("run").invoke(null));
        print(() -> MethodHandles.class.getMethod("lookup").invoke(null));
        print(()
                        -> MethodHandle.class.getMethod("invokeExact", Object[].class)
                                .invoke(MethodHandles.zero(int.class), (Object) null));

        Constructor<Child> constructor = Child.class.getDeclaredConstructor(char.class);
        print(() -> constructor.newInstance('n').name());
        print(() -> constructor.newInstance('!'));
        print(() -> constructor.newInstance(1));
        print(() -> Parent.class.getDeclaredConstructor().newInstance());

        write(Child.class, "wide", null, 7);
        write(Child.class, "wide", null, 7.0);
        write(Child.class, "shared", null, new StringBuilder("young"));
        write(Child.class, "FIXED", null, 2);
        write(Child.class, "letter", child, 'z');
        write(Child.class, "small", child, (byte) -3);
        write(Point.class, "x", new Point(1), 2);
        System.gc();
        System.out.println(Child.shared + " " + Child.wide);

        try {
            Calls.class.getDeclaredMethod("fail").invoke(null);
        } catch (InvocationTargetException thrown) {
            thrown.printStackTrace(System.out);
        }
    }

    static void write(Class<?> type, String name, Object holder, Object value) {
        print(() -> {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            field.set(holder, value);
            return field + " = " + field.get(holder);
        });
    }

    static void print(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError thrown) {
            System.out.println((thrown + " caused by " + thrown.getCause()).replaceAll("@\\w+", ""));
        }
    }
}
