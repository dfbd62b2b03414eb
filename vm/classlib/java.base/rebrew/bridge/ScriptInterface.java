package rebrew.bridge;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;

/** Implements a Java interface with a function of JavaScript's, or with an object's methods of the same names. */
final class ScriptInterface implements InvocationHandler {
    private static final int NOT_FUNCTIONAL = -1;

    /** The count of parameters of an interface's one abstract method. */
    private static final ClassValue<Integer> arities = new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
            Set<String> names = new HashSet<>();
            int arity = NOT_FUNCTIONAL;
            for (Method method : type.getMethods()) {
                if (Modifier.isAbstract(method.getModifiers()) && !isOfObject(method)) {
                    names.add(method.getName());
                    arity = method.getParameterCount();
                }
            }
            return names.size() == 1 ? arity : NOT_FUNCTIONAL;
        }
    };

    private final ScriptReference reference;

    private ScriptInterface(ScriptReference reference) {
        this.reference = reference;
    }

    /** Of a function with so many parameters. Callable wins over Runnable, as it does for most lambdas. */
    static int cost(Class<?> type, int declaredParameters) {
        int arity = arities.get(type);
        return arity == NOT_FUNCTIONAL ? Target.IMPOSSIBLE
                                       : (arity == declaredParameters ? 2 : 6) + (type == Runnable.class ? 1 : 0);
    }

    static Object create(Class<?> type, ScriptReference reference) {
        return Proxy.newProxyInstance(reference.endpoint.loader, new Class<?>[] {type}, new ScriptInterface(reference));
    }

    /** Null for an object that is Java's own. */
    static ScriptReference referenceBehind(Object object) {
        if (object instanceof Scripted scripted) {
            return scripted.scriptReference();
        }
        boolean isProxy = object instanceof Proxy && Proxy.isProxyClass(object.getClass());
        return isProxy && Proxy.getInvocationHandler(object) instanceof ScriptInterface handler ? handler.reference
                                                                                                : null;
    }

    private static boolean isOfObject(Method method) {
        return switch (method.getName()) {
            case "equals" -> method.getParameterCount() == 1 && method.getParameterTypes()[0] == Object.class;
            case "hashCode", "toString" -> method.getParameterCount() == 0;
            default -> false;
        };
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        String name = method.getName();
        if (method.getDeclaringClass() == Object.class) {
            return switch (name) {
                case "equals" -> proxy == arguments[0];
                case "hashCode" -> System.identityHashCode(proxy);
                default -> reference.toString();
            };
        }
        boolean isFunction = reference.kind == ScriptReference.FUNCTION;
        if (method.isDefault()
                && (isFunction || !Boolean.TRUE.equals(reference.ask(ScriptReference.HAS_METHOD, name)))) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        }
        Object result = isFunction ? reference.ask(ScriptReference.INVOKE, arguments)
                                   : reference.ask(ScriptReference.CALL, Endpoint.prepend(name, arguments));
        Class<?> type = method.getReturnType();
        // As everywhere in JavaScript, any value may answer a question of yes or no.
        boolean isLenient = reference.endpoint.isLiveConnect || type == boolean.class;
        return type == void.class ? null : new Target(type).accept(result, isLenient, "The result of " + name);
    }
}
