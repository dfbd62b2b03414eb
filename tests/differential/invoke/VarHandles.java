// gc-stress: 500
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.Callable;

/** VarHandle sites that meet one handle or several, with arguments that fit and that do not. */
public class VarHandles {
    static final VarHandle FLAG = find("flag", boolean.class);
    static final VarHandle SMALL = find("small", byte.class);
    static final VarHandle COUNT = find("count", int.class);
    static final VarHandle OTHER = find("other", int.class);
    static final VarHandle FIXED = find("fixed", int.class);
    static final VarHandle WIDE = find("wide", long.class);
    static final VarHandle FRACTION = find("fraction", double.class);
    static final VarHandle TEXT = find("text", CharSequence.class);
    static final VarHandle ELEMENT = MethodHandles.arrayElementVarHandle(Object[].class);
    static final VarHandle BIG_INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle BUFFER_LONG = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    static short shared;
    boolean flag;
    byte small;
    volatile int count;
    int other = 100;
    final int fixed = Integer.parseInt("9");
    long wide;
    double fraction;
    CharSequence text;

    static VarHandle find(String name, Class<?> type) {
        try {
            return MethodHandles.lookup().findVarHandle(VarHandles.class, name, type);
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    public static void main(String[] arguments) throws Exception {
        VarHandles it = new VarHandles();
        print(() -> (boolean) FLAG.getAndBitwiseXorRelease(it, true) + " " + it.flag);
        print(() -> (int) SMALL.getAndAdd(it, (byte) -3) + " " + SMALL.weakCompareAndSetPlain(it, (byte) -3, (byte) 4));
        print(() -> (long) WIDE.getAndSet(it, 5) + " " + (long) WIDE.compareAndExchangeAcquire(it, 5L, 6L) + it.wide);
        print(() -> (double) FRACTION.getAndAdd(it, 0.5f) + " " + FRACTION.getOpaque(it));
        print(() -> TEXT.compareAndSet(it, null, "a") + " " + (String) TEXT.getAndSet(it, new StringBuilder("b")));
        print(() -> (String) TEXT.get(it));
        print(() -> (double) FRACTION.getAndBitwiseOr(it, 1.0));
        print(() -> (int) FIXED.getVolatile(it) + " " + FIXED.compareAndSet(it, 9, 10));
        print(() -> (int) WIDE.get(it));
        print(() -> (int) COUNT.get(it, 1));
        print(() -> (long) COUNT.withInvokeExactBehavior().get(it));
        for (VarHandle handle : new VarHandle[] {COUNT, OTHER, WIDE, TEXT, null, COUNT}) {
            print(() -> (long) handle.getAndAdd(it, 1));
        }
        for (Object holder : new Object[] {it, "other", null}) {
            print(() -> (int) COUNT.getAcquire(holder));
        }
        for (Object value : new Object[] {"text", 1, null}) {
            print(() -> (CharSequence) TEXT.getAndSet(it, value));
            print(() -> ELEMENT.getAndSet(new String[] {"old"}, 0, value));
        }
        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8};
        for (int index : List.of(0, 1, 4, 5, -1)) {
            print(() -> (int) BIG_INT.get(bytes, index) + " " + (int) BIG_INT.getAndAdd(bytes, index, 1));
        }
        ByteBuffer direct = ByteBuffer.allocateDirect(16).put(bytes);
        print(() -> (long) BUFFER_LONG.get(direct, 1) + " " + BUFFER_LONG.compareAndSet(direct, 8, 0L, 1L));
        VarHandle staticHandle = MethodHandles.lookup().findStaticVarHandle(VarHandles.class, "shared", short.class);
        print(() -> staticHandle.compareAndSet((short) 0, (short) -2) + " " + shared);
        print(() -> COUNT.toMethodHandle(VarHandle.AccessMode.GET_AND_ADD).type());

        Runnable work = () -> {
            for (int round = 0; round < 100_000; round++) {
                COUNT.getAndAdd(it, 1);
                for (long seen = it.wide; !WIDE.compareAndSet(it, seen, seen + 2);) {
                    seen = (long) WIDE.getVolatile(it);
                }
            }
        };
        Thread second = new Thread(work);
        second.start();
        work.run();
        second.join();
        System.out.println(it.count + " " + it.wide);
    }

    static void print(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception thrown) {
            System.out.println(thrown);
        }
    }
}
