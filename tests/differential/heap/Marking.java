// gc-stress: 300
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntSupplier;

/** Moves the only reference to an old object about, by each kind of store, while the old generation is being marked. */
public class Marking {
    private static final int PLACES = 500;

    /** Also defined as a hidden class, which only its instances keep loaded. */
    public static class Value implements IntSupplier {
        private final int[] contents;
        private final String name;

        public Value(int number) {
            contents = new int[number % 50 == 0 ? 9000 : 1 + number % 200];
            contents[contents.length - 1] = number;
            name = ("value " + number).intern();
        }

        @Override
        public int getAsInt() {
            int number = contents[contents.length - 1];
            return name == ("value " + number).intern() ? number : -1;
        }
    }

    private static final class Holder implements Cloneable {
        Object held;

        Holder copy() throws CloneNotSupportedException {
            return (Holder) clone();
        }
    }

    private static final Object[] array = new Object[PLACES];
    private static final Holder[] holders = new Holder[PLACES];
    private static final AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(PLACES);
    private static Object inStatic;

    private static Object swap(Object carried, int way, int place) throws Exception {
        Object taken;
        switch (way) {
        case 0 -> {
            taken = array[place];
            array[place] = carried;
        }
        case 1 -> {
            taken = array[place];
            System.arraycopy(new Object[] {carried}, 0, array, place, 1);
        }
        case 2 -> {
            taken = holders[place].held;
            holders[place].held = carried;
        }
        case 3 -> {
            holders[place] = holders[place].copy();
            taken = carried;
        }
        case 4 -> taken = atomics.getAndSet(place, carried);
        default -> {
            taken = inStatic;
            inStatic = carried;
        }
        }
        return taken;
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream input = Marking.class.getResourceAsStream("Marking$Value.class")) {
            bytes = input.readAllBytes();
        }
        for (int place = 0; place < PLACES; place++) {
            holders[place] = new Holder();
        }
        Random random = new Random(1);
        Object carried = null;
        long sum = 0;
        for (int step = 0; step < 30000; step++) {
            if (step % 100 == 0) {
                Class<?> type = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
                carried = type.getConstructor(int.class).newInstance(step);
            } else if (step % 10 == 0) {
                carried = new Value(step / 10);
            }
            WeakReference<Object> weak = new WeakReference<>(carried);
            Object taken = swap(carried, random.nextInt(6), random.nextInt(PLACES));
            sum = sum * 31 + (weak.get() instanceof IntSupplier value ? value.getAsInt() : 0);
            carried = taken;
        }
        System.out.println(sum);
    }
}
