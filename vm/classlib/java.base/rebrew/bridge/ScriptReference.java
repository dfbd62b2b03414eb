package rebrew.bridge;

import java.util.HashMap;
import java.util.Map;

/** An object or a function that JavaScript has passed in. JavaScript decides which requests about it are allowed. */
public final class ScriptReference implements Scripted {
    // What Java may ask. web/bridge/wire.ts has the same numbers.
    public static final int INVOKE = 0;
    public static final int CALL = 1;
    public static final int GET = 2;
    public static final int SET = 3;
    public static final int DELETE = 4;
    public static final int EVAL = 5;
    public static final int WINDOW = 6;
    static final int TO_STRING = 7;
    static final int ELEMENTS = 8;
    static final int ENTRIES = 9;
    static final int HAS_METHOD = 10;

    static final int OBJECT = 0;
    static final int ARRAY = 1;
    static final int FUNCTION = 2;

    final Endpoint endpoint;
    final int id;
    final int kind;
    /** How many parameters a function declares. */
    final int arity;
    private final Object presented;
    /** So that a listener which was added can be removed. */
    private Map<Class<?>, Object> implementations;

    ScriptReference(Endpoint endpoint, int id, int shape) {
        this.endpoint = endpoint;
        this.id = id;
        kind = Math.min(shape, FUNCTION);
        arity = shape - kind;
        presented = endpoint.present(this);
    }

    @Override
    public ScriptReference scriptReference() {
        return this;
    }

    /** What Java code sees of it. */
    Object presented() {
        return presented;
    }

    synchronized Object implement(Class<?> type) {
        if (implementations == null) {
            implementations = new HashMap<>();
        }
        return implementations.computeIfAbsent(type, key -> ScriptInterface.create(type, this));
    }

    /** Gives the answer as a Reader does. */
    Object ask(int request, Object... arguments) {
        return endpoint.ask(this, request, arguments);
    }

    /** Gives the answer as a Java object. */
    public Object request(int request, Object... arguments) {
        return Target.OBJECT.convert(ask(request, arguments));
    }

    @Override
    public String toString() {
        return (String) ask(TO_STRING);
    }
}
