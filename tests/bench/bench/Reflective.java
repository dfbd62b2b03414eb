package bench;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;

/** How frameworks reach objects: reflection, a proxy, a method handle, a thread-local and a concurrent cache. */
final class Reflective implements Workload {
    private final ThreadLocal<int[]> calls = ThreadLocal.withInitial(() -> new int[1]);
    int total;

    int add(int amount) {
        return total += amount;
    }

    @Override
    public long run() {
        try {
            Method method = Reflective.class.getDeclaredMethod("add", int.class);
            Field field = Reflective.class.getDeclaredField("total");
            MethodHandle handle = MethodHandles.lookup().findVirtual(
                    Reflective.class, "add", MethodType.methodType(int.class, int.class));
            IntUnaryOperator proxy = (IntUnaryOperator) Proxy.newProxyInstance(getClass().getClassLoader(),
                    new Class<?>[] {IntUnaryOperator.class},
                    (self, called, arguments) -> method.invoke(this, arguments));
            ConcurrentHashMap<Integer, Class<?>> cache = new ConcurrentHashMap<>();
            total = 0;
            calls.get()[0] = 0;
            long sum = 0;
            for (int turn = 0; turn < 200_000; turn++) {
                sum += proxy.applyAsInt(turn) + (int) handle.invokeExact(this, 3) + field.getInt(this)
                        + calls.get()[0]++;
                sum += cache.computeIfAbsent(turn % 500, key -> key % 2 == 0 ? int[].class : String.class).isArray()
                        ? 1
                        : 0;
            }
            return sum;
        } catch (Throwable thrown) {
            throw new AssertionError(thrown);
        }
    }
}
