import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;

/** Reflective calls behave the same once they have been made often enough to get accessors of their own. */
public class FrequentCalls {
    interface Shape {
        default String name(char mark) {
            return "shape" + mark;
        }
    }

    private static final class Square implements Shape {
        final long side;

        private Square(long side, String... notes) {
            if (side < 0)
                throw new IllegalStateException("negative");
            this.side = side + notes.length;
        }

        private double area(boolean twice, float scale, Shape other) {
            return side * side * scale * (twice ? 2 : 1);
        }

        static void nothing() {}

        @Override
        public String toString() {
            return "square " + side;
        }
    }

    static void show(Callable<Object> call) {
        try {
            System.out.println(call.call());
        } catch (InvocationTargetException thrown) {
            System.out.println("wrapped " + thrown.getCause());
        } catch (Exception thrown) {
            System.out.println(thrown.getClass());
        }
    }

    public static void main(String[] args) throws Exception {
        Constructor<?> make = Square.class.getDeclaredConstructor(long.class, String[].class);
        Method area = Square.class.getDeclaredMethod("area", boolean.class, float.class, Shape.class);
        Method name = Shape.class.getMethod("name", char.class);
        Method nothing = Square.class.getDeclaredMethod("nothing");
        Method lookup = java.lang.invoke.MethodHandles.class.getMethod("lookup");
        Object square = make.newInstance(3L, new String[1]);
        double sum = 0;
        for (int turn = 0; turn < 10_000; turn++) {
            sum += (Double) area.invoke(make.newInstance((long) turn, args), turn % 2 == 0, 0.5f, null);
            sum += ((String) name.invoke(square, 'x')).length() + (nothing.invoke("ignored") == null ? 1 : 0);
            sum += lookup.invoke(null).toString().length();
        }
        System.out.println(sum + " " + lookup.invoke(null));
        show(() -> make.newInstance(7, args));
        show(() -> make.newInstance(-1L, args));
        show(() -> make.newInstance(1L, "text"));
        show(() -> make.newInstance(1L));
        show(() -> area.invoke(square, true, 'a', square));
        show(() -> area.invoke(square, true, 1.0, square));
        show(() -> area.invoke(square, null, 1f, square));
        show(() -> area.invoke(square, true, 1f, "no shape"));
        show(() -> area.invoke("no square", true, 1f, null));
        show(() -> name.invoke(null, 'y'));
        show(() -> nothing.invoke(null, (Object[]) null));
    }
}
