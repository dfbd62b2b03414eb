// gc-stress: 200
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;

/**
 * What libraries do with sun.misc.Unsafe works as on the JDK. It is reached by reflection, to spare javac's warning.
 */
public class UnsafeUse {
    static class Cell extends ArrayList<String> {
        static Object shared;
        final int constructed = Integer.parseInt("1");
        volatile long count;
        CharSequence text;
    }

    static Object unsafe;

    public static void main(String[] arguments) throws Exception {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        unsafe = instance.get(null);

        Cell cell = (Cell) call("allocateInstance", Cell.class);
        Object count = call("objectFieldOffset", Cell.class.getDeclaredField("count"));
        Object text = call("objectFieldOffset", Cell.class.getDeclaredField("text"));
        System.out.println(
                call("compareAndSwapLong", cell, count, 0L, 5L) + " " + call("getAndAddLong", cell, count, 2L));
        System.out.println(call("compareAndSwapObject", cell, text, "other", "a") + " "
                + call("getAndSetObject", cell, text, new StringBuilder("b")));
        Field shared = Cell.class.getDeclaredField("shared");
        call("putObjectVolatile", call("staticFieldBase", shared), call("staticFieldOffset", shared), new int[] {4});
        System.gc();
        System.out.println(cell.constructed + " " + cell.count + " " + cell.text + " " + ((int[]) Cell.shared)[0]);

        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
        long first = (Integer) call("arrayBaseOffset", byte[].class);
        System.out.println(call("getLong", bytes, first + 2));
        String[] names = new String[3];
        call("putOrderedObject", names, first + 2L * (Integer) call("arrayIndexScale", String[].class), "last");
        System.out.println(Arrays.toString(names));

        long block = (Long) call("allocateMemory", 8L);
        call("putDouble", block, 1.5);
        block = (Long) call("reallocateMemory", block, 4096L);
        call("setMemory", block + 8, 2L, (byte) -1);
        call("copyMemory", null, block, bytes, first, 10L);
        call("freeMemory", block);
        System.out.println(Arrays.toString(bytes));

        Object storage = call("getObject", "", call("objectFieldOffset", String.class.getDeclaredField("value")));
        System.out.println(storage.getClass());
    }

    static Object call(String name, Object... arguments) throws Exception {
        for (Method method : unsafe.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                return method.invoke(unsafe, arguments);
            }
        }
        throw new NoSuchMethodException(name);
    }
}
