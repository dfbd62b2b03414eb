package rebrew.bridge;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sun.reflect.misc.ReflectUtil;

/**
 * The public members of a class's instances, or of its static side. JavaScript names them by number. Each is looked
 * up at its first use, as Class.getMethods would load every class in every signature, and fail for one that is absent.
 */
@SuppressWarnings("removal")
final class Members {
    final int id;
    final boolean isStatic;
    private final Class<?> type;
    /** Each class comes before its superclass, and before the interfaces. */
    private final List<Class<?>> supertypes = new ArrayList<>();
    private final String[] methodNames;
    private final String[] fieldNames;
    private final Overloads[] methods;
    private final Field[] fields;
    private Overloads constructors;

    Members(int id, Class<?> type, boolean isStatic) {
        this.id = id;
        this.type = type;
        this.isStatic = isStatic;
        methodNames = publicNames(type, false, isStatic);
        fieldNames = publicNames(type, true, isStatic);
        methods = new Overloads[methodNames.length];
        fields = new Field[fieldNames.length];
        for (Class<?> next = type; next != null; next = next.getSuperclass()) {
            supertypes.add(next);
        }
        for (int index = 0; index < supertypes.size(); index++) {
            for (Class<?> implemented : supertypes.get(index).getInterfaces()) {
                if (!supertypes.contains(implemented)) {
                    supertypes.add(implemented);
                }
            }
        }
    }

    private static native String[] publicNames(Class<?> type, boolean ofFields, boolean staticOnly);

    private static native Method[] declaredMethods(Class<?> type, String name);

    Writer describe(Writer writer) {
        String[] typeNames = new String[supertypes.size()];
        for (int index = 0; index < typeNames.length; index++) {
            typeNames[index] = supertypes.get(index).getName();
        }
        // No name of a class or a member holds a semicolon, apart from the end of an array's (JVMS 4.2).
        typeNames[0] = type.getTypeName();
        return writer.word(isStatic ? 1 : 0)
                .string(String.join(";", typeNames))
                .string(String.join(";", methodNames))
                .string(String.join(";", fieldNames));
    }

    Overloads method(int index) {
        if (methods[index] == null) {
            methods[index] =
                    new Overloads(type.getTypeName() + "." + methodNames[index], findMethods(methodNames[index]));
        }
        return methods[index];
    }

    /** A method of one of the JDK's private classes is called through the public type that declares it too. */
    private List<Executable> findMethods(String name) {
        Map<List<Class<?>>, Executable> byParameters = new LinkedHashMap<>();
        for (Class<?> holder : supertypes) {
            for (Method method : isReachable(holder) ? declaredMethods(holder, name) : new Method[0]) {
                boolean isOffered =
                        Modifier.isStatic(method.getModifiers()) ? holder == type || !holder.isInterface() : !isStatic;
                if (isOffered) {
                    byParameters.putIfAbsent(Arrays.asList(method.getParameterTypes()), method);
                }
            }
        }
        return opened(new ArrayList<>(byParameters.values()));
    }

    Overloads constructors() {
        if (constructors == null) {
            boolean hasInstances = isReachable(type) && !Modifier.isAbstract(type.getModifiers());
            List<Executable> found = hasInstances ? Arrays.asList(type.getConstructors()) : List.of();
            constructors = new Overloads("new " + type.getTypeName(), opened(found));
        }
        return constructors;
    }

    Field field(int index) throws NoSuchFieldException {
        if (fields[index] == null) {
            Field field = type.getField(fieldNames[index]);
            if (!isReachable(field.getDeclaringClass())) {
                throw new Misuse(field + " belongs to a private class of the JDK");
            }
            fields[index] = opened(List.of(field)).get(0);
        }
        return fields[index];
    }

    /** A program's own classes need not be public: many an applet's are not. */
    private static boolean isReachable(Class<?> holder) {
        Module module = holder.getModule();
        return !module.isNamed()
                || Modifier.isPublic(holder.getModifiers()) && module.isExported(holder.getPackageName())
                && ReflectUtil.isPackageAccessible(holder);
    }

    private static <T extends AccessibleObject> List<T> opened(List<T> members) {
        return AccessController.doPrivileged((PrivilegedAction<List<T>>) () -> {
            for (T member : members) {
                member.setAccessible(true);
            }
            return members;
        });
    }
}
