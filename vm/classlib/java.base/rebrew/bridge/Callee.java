package rebrew.bridge;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.StringJoiner;
import jdk.internal.reflect.Reflection;
import sun.reflect.misc.MethodUtil;

/** One method or constructor, ready to take values from JavaScript. */
@SuppressWarnings("removal")
final class Callee {
    /** More than any conversions add up to, so that spreading arguments is the last resort, as in Java. */
    private static final int SPREADING_COST = 1 << 16;

    final Executable executable;
    final boolean isVoid;
    private final Target[] parameters;
    private final boolean isVariadic;
    /** It would otherwise take the bridge for its caller, and so use the JDK's class loader and privileges. */
    private final boolean needsTrampoline;

    Callee(Executable executable) {
        this.executable = executable;
        Class<?>[] types = executable.getParameterTypes();
        parameters = new Target[types.length];
        for (int index = 0; index < types.length; index++) {
            parameters[index] = new Target(types[index]);
        }
        isVariadic = executable.isVarArgs() && types.length > 0 && types[types.length - 1].isArray();
        isVoid = executable instanceof Method method && method.getReturnType() == void.class;
        needsTrampoline = executable instanceof Method method && Reflection.isCallerSensitive(method)
                && (System.getSecurityManager() != null || method.getDeclaringClass() == Class.class);
    }

    int cost(Object[] arguments, boolean isLenient) {
        int last = parameters.length - 1;
        boolean spreads = spreads(arguments, isLenient);
        if (spreads ? arguments.length < last : arguments.length != parameters.length) {
            return Target.IMPOSSIBLE;
        }
        int total = spreads ? SPREADING_COST : 0;
        for (int index = 0; index < arguments.length && total < Target.IMPOSSIBLE; index++) {
            Target target = spreads && index >= last ? parameters[last].element : parameters[index];
            total += target.cost(arguments[index], isLenient);
        }
        return Math.min(total, Target.IMPOSSIBLE);
    }

    private boolean spreads(Object[] arguments, boolean isLenient) {
        int last = parameters.length - 1;
        return isVariadic
                && (arguments.length != parameters.length
                        || parameters[last].cost(arguments[last], isLenient) == Target.IMPOSSIBLE);
    }

    boolean isAsSpecificAs(Callee other) {
        for (int index = 0; index < Math.min(parameters.length, other.parameters.length); index++) {
            if (!parameters[index].isAsSpecificAs(other.parameters[index])) {
                return false;
            }
        }
        return parameters.length >= other.parameters.length;
    }

    /** The arguments are ones that `cost` has accepted. */
    Object call(Object receiver, Object[] arguments, boolean isLenient) throws ReflectiveOperationException {
        Object[] values = new Object[parameters.length];
        int fixed = spreads(arguments, isLenient) ? values.length - 1 : values.length;
        for (int index = 0; index < fixed; index++) {
            values[index] = parameters[index].convert(arguments[index]);
        }
        if (fixed < values.length) {
            Target element = parameters[fixed].element;
            values[fixed] = Array.newInstance(element.type, arguments.length - fixed);
            for (int index = fixed; index < arguments.length; index++) {
                Array.set(values[fixed], index - fixed, element.convert(arguments[index]));
            }
        }
        if (executable instanceof Method method) {
            return needsTrampoline ? MethodUtil.invoke(method, receiver, values) : method.invoke(receiver, values);
        }
        return ((Constructor<?>) executable).newInstance(values);
    }

    String signature(boolean isQualified) {
        StringJoiner names = new StringJoiner(",");
        for (Target parameter : parameters) {
            names.add(isQualified ? parameter.type.getTypeName() : parameter.type.getSimpleName());
        }
        return names.toString();
    }
}
