package rebrew.bridge;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** A Java type that a value from a Reader must become: what that would cost, and the doing of it. */
final class Target {
    static final int IMPOSSIBLE = 1 << 24;
    static final Target OBJECT = new Target(Object.class);

    /** For passing a value as Object, or as another of its supertypes. Ties go to the more specific type. */
    private static final int WIDENING = 12;
    private static final int COPYING = 20;

    final Class<?> type;
    /** Of an array. */
    final Target element;
    private final Scalar scalar;
    private final boolean isPrimitive;

    Target(Class<?> type) {
        this.type = type;
        element = type.isArray() ? new Target(type.getComponentType()) : null;
        scalar = Scalar.of(type);
        isPrimitive = type.isPrimitive();
    }

    boolean isAsSpecificAs(Target other) {
        if (element != null && other.element != null) {
            return element.isAsSpecificAs(other.element);
        }
        if (isPrimitive && other.isPrimitive) {
            return scalar.compareTo(other.scalar) >= 0;
        }
        return other.type.isAssignableFrom(type);
    }

    /** Only if `isLenient` may a value change its meaning on the way, as the plug-in let it. */
    int cost(Object value, boolean isLenient) {
        int cost;
        if (value == null) {
            cost = isPrimitive ? 2 * Scalar.LENIENT : scalar == Scalar.STRING ? 0 : 1;
        } else if (value instanceof Number || value instanceof String || value instanceof Boolean) {
            cost = scalarCost(value);
        } else if (value instanceof Handle handle) {
            cost = objectCost(handle.value);
        } else if (value instanceof ScriptReference reference) {
            cost = referenceCost(reference);
        } else if (value instanceof Object[] items) {
            return listCost(items, isLenient);
        } else {
            cost = value.getClass() == type ? 0 : type.isInstance(value) ? WIDENING : IMPOSSIBLE;
        }
        return isLenient || cost < Scalar.LENIENT ? cost : IMPOSSIBLE;
    }

    private int scalarCost(Object value) {
        if (type == BigInteger.class) {
            return value instanceof BigInteger ? 0 : value instanceof Long ? 6 : IMPOSSIBLE;
        }
        if (scalar != null) {
            return value instanceof BigInteger ? IMPOSSIBLE : scalar.cost(value) + (isPrimitive ? 0 : 1);
        }
        return type.isInstance(value) ? WIDENING : IMPOSSIBLE;
    }

    private int objectCost(Object object) {
        if (type.isInstance(object)) {
            return object.getClass() == type ? 0 : 1;
        }
        Scalar own = Scalar.of(object.getClass());
        if (own != null && scalar != null) {
            return own == scalar ? 2 : 4 + scalar.cost(object);
        }
        return scalar == Scalar.STRING ? 2 * Scalar.LENIENT : IMPOSSIBLE;
    }

    private int referenceCost(ScriptReference reference) {
        if (element != null) {
            return reference.kind == ScriptReference.ARRAY ? 0 : IMPOSSIBLE;
        }
        if (type.isInstance(reference.presented())) {
            return type == Object.class ? WIDENING : 1;
        }
        if (type == Map.class) {
            return reference.kind == ScriptReference.OBJECT ? 4 : IMPOSSIBLE;
        }
        if (type.isInterface() && reference.kind != ScriptReference.ARRAY) {
            return reference.kind == ScriptReference.OBJECT ? 8 : ScriptInterface.cost(type, reference.arity);
        }
        return scalar == Scalar.STRING ? 2 * Scalar.LENIENT : IMPOSSIBLE;
    }

    private int listCost(Object[] items, boolean isLenient) {
        if (element == null) {
            return type.isAssignableFrom(ArrayList.class) ? COPYING : type == Set.class ? COPYING + 1 : IMPOSSIBLE;
        }
        int cost = 0;
        for (Object item : items) {
            cost = Math.max(cost, element.cost(item, isLenient));
        }
        return cost;
    }

    /** For a value that no choice of overload has looked at. `place` says where it goes. */
    Object accept(Object value, boolean isLenient, Object place) {
        if (cost(value, isLenient) == IMPOSSIBLE) {
            throw new Misuse(place + " needs " + type.getTypeName() + ", not " + describe(value));
        }
        return convert(value);
    }

    Object convert(Object value) {
        if (value instanceof Handle handle) {
            return type.isInstance(handle.value) ? handle.value : scalar.convert(handle.value);
        }
        if (value instanceof ScriptReference reference) {
            return convertReference(reference);
        }
        if (value instanceof Object[] items) {
            return convertList(items);
        }
        if (value instanceof Long number && type == BigInteger.class) {
            return BigInteger.valueOf(number);
        }
        return scalar == null || value == null && !isPrimitive ? value : scalar.convert(value);
    }

    private Object convertReference(ScriptReference reference) {
        if (type.isInstance(reference.presented())) {
            return reference.presented();
        }
        if (element != null) {
            return accept(reference.ask(ScriptReference.ELEMENTS), true, "The array");
        }
        if (type == Map.class) {
            Object[] entries = (Object[]) reference.ask(ScriptReference.ENTRIES);
            Map<Object, Object> map = new LinkedHashMap<>();
            for (int index = 0; index < entries.length; index += 2) {
                map.put(OBJECT.convert(entries[index]), OBJECT.convert(entries[index + 1]));
            }
            return map;
        }
        return type == String.class ? reference.toString() : reference.implement(type);
    }

    private Object convertList(Object[] items) {
        if (element == null) {
            Collection<Object> copy = type == Set.class ? new LinkedHashSet<>() : new ArrayList<>(items.length);
            for (Object item : items) {
                copy.add(OBJECT.convert(item));
            }
            return copy;
        }
        Object array = Array.newInstance(element.type, items.length);
        for (int index = 0; index < items.length; index++) {
            Array.set(array, index, element.convert(items[index]));
        }
        return array;
    }

    /** In JavaScript's terms. */
    static String describe(Object value) {
        if (value instanceof Handle handle) {
            return handle.value.getClass().getTypeName();
        }
        if (value instanceof ScriptReference reference) {
            return reference.kind == ScriptReference.FUNCTION ? "a function" : "an object";
        }
        if (value instanceof Long || value instanceof BigInteger) {
            return value + "n";
        }
        if (value != null && value.getClass().isArray()) {
            return value instanceof Object[] ? "an array" : value.getClass().getTypeName();
        }
        return value instanceof String ? "a string" : String.valueOf(value);
    }
}
