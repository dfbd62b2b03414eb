import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.function.IntSupplier;

/** A class lives for as long as its loader, an instance or a stack trace needs it, and no longer. */
public class Unloading {
    public static class Plugin implements IntSupplier {
        static final int[] STATE = new int[10];

        @Override
        public int getAsInt() {
            return ++STATE[0] < 3 ? STATE[0] : 1 / STATE[1];
        }
    }

    static final class Loader extends ClassLoader {
        final Class<?> plugin = defineClass(null, bytes, 0, bytes.length);
    }

    static byte[] bytes;
    static Object held;

    public static void main(String[] arguments) throws Exception {
        try (InputStream in = Unloading.class.getResourceAsStream("Unloading$Plugin.class")) {
            bytes = in.readAllBytes();
        }
        for (boolean hidden : new boolean[] {false, true}) {
            WeakReference<Class<?>> type = load(hidden);
            System.out.println("with an instance: " + survives(type) + " " + ((IntSupplier) held).getAsInt());
            keepOnlyItsFailure();
            System.out.println("in a stack trace: " + (hidden || survives(type)));
            held = null;
            System.out.println("with nothing: " + survives(type));
        }
        long sum = 0;
        for (int count = 0; count < 3000; count++) {
            load(count % 2 == 0);
            sum += ((IntSupplier) held).getAsInt();
        }
        System.out.println(sum);
    }

    static WeakReference<Class<?>> load(boolean hidden) throws Exception {
        Class<?> type =
                hidden ? MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass() : new Loader().plugin;
        IntSupplier plugin = (IntSupplier) type.getConstructor().newInstance();
        plugin.getAsInt();
        held = plugin;
        return new WeakReference<>(type);
    }

    static void keepOnlyItsFailure() {
        try {
            ((IntSupplier) held).getAsInt();
        } catch (ArithmeticException failure) {
            held = failure;
        }
    }

    static boolean survives(WeakReference<?> reference) {
        System.gc();
        return !reference.refersTo(null);
    }
}
