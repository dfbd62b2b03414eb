import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** What java.lang.Class says of each kind of class, and how Class.forName finds one. */
public class Classes {
    sealed interface Shape permits Circle, Box {}

    record Circle(double radius) implements Shape {}

    record Box<T extends Comparable<T>>(List<T> items, int[] sides) implements Shape, Serializable {}

    protected abstract static class Base<K> implements Map<K, String> {
        private final class Inner {}
    }

    enum Colour {
        RED {
        },
        GREEN
    }

    @interface Marker {}

    static class Lazy {
        static {
            System.out.println("Lazy is initialised");
        }
    }

    static final Object FROM_INITIALIZER = new Object() {};

    final Object fromConstructor;

    Classes() {
        fromConstructor = new Object() {};
    }

    public static void main(String[] arguments) {
        class Local {}
        for (Class<?> type : List.of(int.class, void.class, int[][].class, Base.Inner[].class, Object.class,
                     Shape.class, Circle.class, Box.class, Base.class, Base.Inner.class, Colour.class,
                     Colour.RED.getClass(), Marker.class, Local.class, FROM_INITIALIZER.getClass(),
                     new Classes().fromConstructor.getClass(), Map.Entry.class, Classes.class)) {
            describe(type);
        }
        for (String name : new String[] {"java.lang.String", "java/lang/String", "[I", "[[Ljava.lang.String;", "[V",
                     "[", "[Lno.Such;", "Ljava.lang.String;", "int", "", "no.Such", "a..b", "Classes$Lazy",
                     "[LClasses$Lazy;", "[".repeat(256) + "I", null}) {
            print(() -> Class.forName(name, false, Classes.class.getClassLoader()));
            print(() -> Class.forName(name, false, null));
        }
        print(() -> Class.forName("Classes$Lazy"));
        print(() -> Class.forName("Classes", false, new ClassLoader() {
            @Override
            public Class<?> loadClass(String name) {
                throw new IllegalStateException("refused " + name);
            }
        }));
        List<Class<?>> types = List.of(int.class, long.class, Object.class, Object[].class, int[].class, Shape.class,
                Shape[].class, Circle[].class, Circle[][].class, Serializable.class, Cloneable[].class);
        for (Class<?> target : types) {
            System.out.println(target.getSimpleName() + " " + types.stream().filter(target::isAssignableFrom).toList());
        }
    }

    static void describe(Class<?> type) {
        System.out.println(type.toGenericString() + ": " + Modifier.toString(type.getModifiers()) + " "
                + type.getModifiers() + " " + type.getSimpleName() + " " + type.getCanonicalName());
        System.out.println(" extends " + type.getGenericSuperclass() + Arrays.toString(type.getGenericInterfaces()));
        System.out.println(" inside " + type.getDeclaringClass() + ", " + type.getEnclosingClass() + ", "
                + type.getEnclosingMethod() + ", " + type.getEnclosingConstructor());
        System.out.println(" nest " + type.getNestHost() + " of " + type.getNestMembers().length + ", declares "
                + Arrays.toString(type.getDeclaredClasses()) + ", permits "
                + Arrays.toString(type.getPermittedSubclasses()));
        System.out.println(" "
                + List.of(type.isInterface(), type.isArray(), type.isPrimitive(), type.isEnum(), type.isRecord(),
                        type.isSealed(), type.isAnnotation(), type.isAnonymousClass(), type.isLocalClass(),
                        type.isMemberClass(), type.isHidden(), type.desiredAssertionStatus())
                + " " + type.getComponentType() + " " + type.getModule().getName() + " "
                + Arrays.toString(type.getSigners()));
        for (RecordComponent part : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
            System.out.println(" " + part + " " + part.getGenericType() + " " + part.getAccessor());
        }
    }

    static void print(Callable<?> action) {
        try {
            System.out.println(action.call());
        } catch (Exception | LinkageError thrown) {
            System.out.println(thrown + " caused by " + thrown.getCause());
        }
    }
}
