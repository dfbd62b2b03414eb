// gc-stress: 2000
import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MutableCallSite;
import java.lang.invoke.SwitchPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Method handles of each kind, their combinators, call sites, and what a lookup refuses. */
public class Handles extends ArrayList<String> {
    private static final long serialVersionUID = 1;
    static final Lookup LOOKUP = MethodHandles.lookup();
    static final MethodHandle ADD = find("add", int.class, int.class, int.class);

    static double shared = 1;
    long own = 2;

    interface Action {
        Object run() throws Throwable;
    }

    interface Greeter {
        default String greet() {
            return "hello";
        }

        private String whisper() {
            return "psst";
        }
    }

    static class Polite implements Greeter {}

    static class Late {
        static {
            System.out.println("Late is initialised");
        }

        static int value = 3;
    }

    static int add(int left, int right) {
        return left + right;
    }

    static boolean isSmall(int value) {
        return value < 10;
    }

    @Override
    public String toString() {
        return "overridden";
    }

    static MethodHandle find(String name, Class<?> result, Class<?>... parameters) {
        try {
            return LOOKUP.findStatic(Handles.class, name, methodType(result, parameters));
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    public static void main(String[] arguments) throws Throwable {
        Handles self = new Handles();
        call(() -> LOOKUP.findVirtual(Object.class, "toString", methodType(String.class)), self);
        call(() -> LOOKUP.findSpecial(ArrayList.class, "toString", methodType(String.class), Handles.class), self);
        call(() -> LOOKUP.findVirtual(List.class, "size", methodType(int.class)), self);
        call(()
                        -> LOOKUP.findVirtual(Greeter.class, "equals", methodType(boolean.class, Object.class)),
                new Polite(), 1);
        call(() -> LOOKUP.findVirtual(Polite.class, "greet", methodType(String.class)), new Polite());
        call(() -> LOOKUP.findVirtual(Greeter.class, "whisper", methodType(String.class)), new Polite());
        call(() -> LOOKUP.findVirtual(String.class, "length", methodType(int.class)), (Object) null);
        call(() -> LOOKUP.findConstructor(StringBuilder.class, methodType(void.class, String.class)), "new");
        call(() -> LOOKUP.findSetter(Handles.class, "own", long.class), self, 5);
        call(() -> LOOKUP.findGetter(Handles.class, "own", long.class), self);
        call(() -> LOOKUP.findStaticSetter(Handles.class, "shared", double.class), 'a');
        call(() -> LOOKUP.unreflectGetter(Handles.class.getDeclaredField("shared")));
        call(() -> LOOKUP.findStaticGetter(Late.class, "value", int.class));
        call(() -> LOOKUP.unreflect(String.class.getMethod("format", String.class, Object[].class)), "%s-%s", 1, 2);
        call(() -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)), "Handles");

        call(() -> LOOKUP.findVirtual(String.class, "missing", methodType(void.class)));
        call(() -> LOOKUP.findStatic(String.class, "length", methodType(int.class)));
        call(() -> LOOKUP.findVirtual(Handles.class, "isSmall", methodType(boolean.class, int.class)));
        call(() -> LOOKUP.findGetter(Handles.class, "own", int.class));
        call(() -> LOOKUP.findConstructor(Polite.class, methodType(void.class, int.class)));
        call(() -> LOOKUP.findStaticSetter(Integer.class, "MAX_VALUE", int.class));
        print(() -> (long) ADD.invokeExact(1, 2));
        print(() -> (long) ADD.invoke((byte) 1, (Object) 'a'));

        MethodHandle increment = MethodHandles.insertArguments(ADD, 1, 1);
        MethodHandle twice = MethodHandles.permuteArguments(ADD, increment.type(), 0, 0);
        MethodHandle guarded = MethodHandles.guardWithTest(find("isSmall", boolean.class, int.class), increment, twice);
        MethodHandle parse = LOOKUP.findStatic(Integer.class, "parseInt", methodType(int.class, String.class));
        MethodHandle fallback = MethodHandles.dropArguments(MethodHandles.constant(int.class, -1), 0, Exception.class);
        print(() -> guarded.invoke(3) + " " + guarded.invoke(30));
        print(() -> MethodHandles.catchException(parse, NumberFormatException.class, fallback).invoke("x"));
        print(() -> MethodHandles.foldArguments(ADD, twice).invoke(5));
        print(() -> MethodHandles.filterArguments(ADD, 0, parse, twice).invoke("7", 2));
        print(() -> ADD.asSpreader(int[].class, 2).invoke(new int[] {4, 5}));
        print(() -> MethodHandles.countedLoop(MethodHandles.constant(int.class, 10), null, ADD).invoke());
        print(() -> MethodHandles.exactInvoker(ADD.type()).invoke(ADD, 1, 2));
        print(() -> MethodHandleProxies.asInterfaceInstance(IntUnaryOperator.class, twice).applyAsInt(21));

        MutableCallSite site = new MutableCallSite(increment);
        SwitchPoint point = new SwitchPoint();
        MethodHandle current = point.guardWithTest(site.dynamicInvoker(), MethodHandles.identity(int.class));
        int sum = 0;
        for (int round = 0; round < 60_000; round++) {
            sum = (int) ADD.invokeExact(sum, (int) current.invokeExact(round));
            if (round == 20_000) {
                site.setTarget(twice);
            } else if (round == 40_000) {
                SwitchPoint.invalidateAll(new SwitchPoint[] {point});
            }
        }
        System.out.println(sum);
        try {
            MethodHandles.filterReturnValue(parse, twice).invoke("y");
        } catch (NumberFormatException thrown) {
            thrown.printStackTrace(System.out);
        }
    }

    static void call(Action finder, Object... arguments) {
        print(() -> {
            MethodHandle handle = (MethodHandle) finder.run();
            System.out.println(LOOKUP.revealDirect(handle));
            return handle.invokeWithArguments(arguments);
        });
    }

    static void print(Action action) {
        try {
            System.out.println(action.run());
        } catch (Throwable thrown) {
            System.out.println((thrown + " caused by " + thrown.getCause()).replaceAll("@\\w+", ""));
        }
    }
}
