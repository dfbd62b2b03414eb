// javac: -parameters
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Annotations in each place that a class file keeps them, and the proxies that they are made of. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Values {
        long wide() default 1L << 50;

        double[] fractions() default {0.5, Double.NaN};

        float single() default 2f;

        char letter() default '\u20ac';

        Class<?> type() default int[].class;

        ElementType choice() default ElementType.FIELD;

        Tag nested() default @Tag("inner");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags {
        Tag[] value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Use {
        int value();
    }

    @Values(wide = -1)
    static class Parent {}

    @Tag("one") @Tag("two") static class Child extends
    @Use(1)
    Parent {
        @Tag("field") List<@Use(2) String> field;

        @Tag("method")
        @Use(3)
        String method(@Tag("first") int first, final @Use(4) long second) throws @Use(5) Exception {
            return "";
        }
    }

    record Pair(@Tag("component") @Use(6) String left, int right) {}

    public static void main(String[] arguments) throws Exception {
        Values values = Child.class.getAnnotation(Values.class);
        System.out.println(List.of(values.wide(), Arrays.toString(values.fractions()), values.single(),
                (int) values.letter(), values.type(), values.choice(), values.nested()));
        System.out.println(values.equals(Parent.class.getAnnotation(Values.class)));
        System.out.println(Arrays.toString(Child.class.getAnnotationsByType(Tag.class)));
        System.out.println(Child.class.getAnnotatedSuperclass());
        System.out.println(Child.class.getDeclaredField("field").getAnnotatedType());
        System.out.println(Arrays.toString(Child.class.getDeclaredField("field").getAnnotations()));
        Method method = Child.class.getDeclaredMethod("method", int.class, long.class);
        System.out.println(Arrays.toString(method.getAnnotations()) + method.getAnnotatedReturnType());
        System.out.println(Arrays.deepToString(method.getParameterAnnotations()));
        System.out.println(
                Arrays.toString(method.getParameters()) + Arrays.toString(method.getAnnotatedParameterTypes()));
        System.out.println(Arrays.toString(method.getAnnotatedExceptionTypes()));
        System.out.println(Arrays.toString(Pair.class.getRecordComponents()[0].getAnnotations()));
        System.out.println(Pair.class.getRecordComponents()[0].getAnnotatedType());
        System.out.println(Thread.class.getMethod("stop").getAnnotation(Deprecated.class).since());
        System.out.println(Arrays.toString(Runnable.class.getAnnotations()));

        Class<?>[] interfaces = {IntBinaryOperator.class, Runnable.class};
        Object proxy = Proxy.newProxyInstance(Annotations.class.getClassLoader(), interfaces, (self, called, given) -> {
            return switch (called.getName()) {
                case "applyAsInt" -> (Integer) given[0] * (Integer) given[1];
                case "toString" -> "a proxy";
                default -> throw new Exception(called.toString());
            };
        });
        System.out.println(proxy + " " + ((IntBinaryOperator) proxy).applyAsInt(6, 7));
        try {
            ((Runnable) proxy).run();
        } catch (UndeclaredThrowableException thrown) {
            System.out.println(thrown.getCause());
        }
    }
}
