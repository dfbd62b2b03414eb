import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Streams have the same bytes as the JDK's, and objects, records and lambdas come back from them. */
public class Serialization {
    static class Plain {
        int constructed = 7;
    }

    @SuppressWarnings("serial")
    static class Node extends Plain implements Serializable {
        static final long STARTED = System.nanoTime();
        final double weight;
        transient String note = "set";
        Node next;

        Node(double weight) {
            this.weight = weight;
        }

        private void readObject(ObjectInputStream input) throws IOException, ClassNotFoundException {
            input.defaultReadObject();
            note = "read after " + note;
        }
    }

    record Range(int low, long high, String name) implements Serializable {}

    interface Marker {}

    interface Measure<T> extends Function<T, Integer>, Serializable {}

    public static void main(String[] arguments) throws Exception {
        Node node = new Node(1.5);
        node.next = node;
        node.constructed = 0;
        Node copy = copy(node);
        System.out.println(copy.weight + " " + (copy.next == copy) + " " + copy.note + " " + copy.constructed);
        System.out.println(ObjectStreamClass.lookup(Node.class).getSerialVersionUID());
        System.out.println(copy(new Range(1, 2, "range")));
        System.out.println(copy(List.of(Thread.State.NEW, 'c', new ArrayList<>(List.of(1f)))));

        TreeMap<String, Integer> sorted = new TreeMap<>(Comparator.comparing((Measure<String>) String::length));
        sorted.put("three", 3);
        sorted.put("to", 2);
        System.out.println(copy(sorted));
        long captured = 1L << 40;
        String text = "text";
        LongSupplier sum = copy((LongSupplier & Marker & Serializable) () -> captured + text.length());
        System.out.println(sum.getAsLong() + " " + Arrays.toString(sum.getClass().getInterfaces()));
        System.out.println(copy((Measure<List<?>>) List::size).apply(List.of(1, 2)));
        System.out.println(copy((Supplier<List<String>> & Serializable) ArrayList::new).get());
        try {
            copy((Runnable) () -> {});
        } catch (IOException refused) {
            System.out.println(refused.getClass());
        }
    }

    @SuppressWarnings("unchecked")
    static <T> T copy(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
            output.writeObject(value);
        }
        System.out.print(Arrays.hashCode(bytes.toByteArray()) + " ");
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
