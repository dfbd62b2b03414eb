import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.net.URLClassLoader;
import java.util.ArrayList;
import sun.misc.Unsafe;
import sun.reflect.ReflectionFactory;

/** Prints, for each use of Unsafe, its name and whether it was allowed. */
public class Unchecked {
    private int number;
    private String text = "text";

    private interface Action {
        void run() throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Unchecked own = new Unchecked();
        long number = unsafe.objectFieldOffset(Unchecked.class.getDeclaredField("number"));
        long text = unsafe.objectFieldOffset(Unchecked.class.getDeclaredField("text"));
        long value = unsafe.objectFieldOffset(String.class.getDeclaredField("value"));
        long bytes = Unsafe.ARRAY_BYTE_BASE_OFFSET;
        long block = unsafe.allocateMemory(16);

        report("own field", () -> unsafe.putInt(own, number, 1));
        report("own reference", () -> unsafe.putObject(own, text, "other"));
        report("array", () -> unsafe.getLong(new byte[8], bytes));
        report("block", () -> unsafe.putLong(block + 8, 1));
        report("own instance", () -> unsafe.allocateInstance(Unchecked.class));
        report("collection", () -> unsafe.allocateInstance(ArrayList.class));

        report("number as reference", () -> unsafe.getObject(own, number));
        report("reference as number", () -> unsafe.putInt(own, text, 8));
        report("bytes as reference", () -> unsafe.getObject(new byte[8], bytes));
        report("references as bytes", () -> unsafe.copyMemory(new byte[8], bytes, new Object[2], bytes, 8));
        report("wrong class", () -> unsafe.putObject(own, text, new int[1]));
        report("header", () -> unsafe.getInt(own, 0L));
        report("past an array", () -> unsafe.getLong(new byte[8], bytes + 1));
        report("past a block", () -> unsafe.putLong(block + 9, 1));
        report("the JDK's field", () -> unsafe.getObject("text", value));
        report("class loader", () -> unsafe.allocateInstance(URLClassLoader.class));
        byte[] anyClass = Unchecked.class.getResourceAsStream("Unchecked.class").readAllBytes();
        byte[] neighbour =
                new String(anyClass, "ISO-8859-1").replace("\0\tUnchecked", "\0\nsun/misc/A").getBytes("ISO-8859-1");
        report("class beside Unsafe",
                () -> MethodHandles.privateLookupIn(Unsafe.class, MethodHandles.lookup()).defineClass(neighbour));
        Class<?> node = Class.forName("java.util.concurrent.ConcurrentHashMap$ForwardingNode");
        report("the JDK's constructor",
                ()
                        -> ReflectionFactory.getReflectionFactory().newConstructorForSerialization(
                                node, node.getDeclaredConstructors()[0]));
        unsafe.freeMemory(block);
        report("freed block", () -> unsafe.getByte(block));
    }

    private static void report(String name, Action action) throws Exception {
        try {
            action.run();
            System.out.println(name + ": allowed");
        } catch (SecurityException refusal) {
            System.out.println(name + ": refused");
        }
    }
}
