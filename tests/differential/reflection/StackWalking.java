import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** StackWalker sees the same frames in every tier, across batches and inside another walk. */
public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() {
            return WALKER.getCallerClass();
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (int depth : new int[] {0, 5, 6, 7, 100, 1000}) {
            System.out.println(depth + " " + descend(depth, () -> WALKER.walk(Stream::count)));
        }
        descend(1, () -> WALKER.walk(Stream::toList)).forEach(StackWalking::describe);
        System.out.println("nested "
                + descend(40,
                        ()
                                -> WALKER.walk(frames
                                        -> frames
                                                .mapToLong(frame -> WALKER.walk(inner -> {
                                                    return inner.filter(each -> each.getMethodName().equals("descend"))
                                                            .count();
                                                }))
                                                .sum())));
        StackWalking.class.getDeclaredMethod("reflected").invoke(null);
        Supplier<Class<?>> reference = Callee::caller;
        System.out.println(reference.get() + " " + Callee.class.getDeclaredMethod("caller").invoke(null));
        int found = 0;
        for (int round = 0; round < 5_000; round++) {
            found += descend(2, Callee::caller) == StackWalking.class ? 1 : 0;
        }
        System.out.println(found);
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException refused) {
            System.out.println(refused);
        }
    }

    static <T> T descend(int depth, Supplier<T> action) {
        return depth == 0 ? action.get() : descend(depth - 1, action);
    }

    static void reflected() {
        for (Option option : List.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_REFLECT_FRAMES)) {
            StackWalker.getInstance(option).forEach(System.out::println);
        }
    }

    static void describe(StackFrame frame) {
        System.out.println(frame + " " + frame.getDeclaringClass() + " " + frame.getMethodType() + " "
                + frame.getDescriptor() + " " + frame.getByteCodeIndex() + " " + frame.isNativeMethod());
    }
}
