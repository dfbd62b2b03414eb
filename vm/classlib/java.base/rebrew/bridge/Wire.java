package rebrew.bridge;

/** The numbers in the bridge's messages. web/bridge/wire.ts has the same ones, and says what follows each. */
final class Wire {
    static final int CHANNEL_KIND = 2;
    static final int HEADER_WORDS = 3;

    // Messages in both directions.
    static final int RETURN = 0;
    static final int THROW = 1;
    static final int RELEASE = 2;

    // To Java.
    static final int IMPORT = 3;
    static final int CONSTRUCT = 4;
    static final int CALL = 5;
    static final int GET = 6;
    static final int SET = 7;
    static final int GET_ELEMENT = 8;
    static final int SET_ELEMENT = 9;

    // To JavaScript.
    static final int DESCRIBE = 10;
    static final int OFFER = 11;
    static final int REQUEST = 12;
    static final int CLOSED = 13;

    // The tags of values.
    static final int UNDEFINED = 0;
    static final int NULL = 1;
    static final int FALSE = 2;
    static final int TRUE = 3;
    static final int INT = 4;
    static final int DOUBLE = 5;
    static final int LONG = 6;
    static final int BIG_INTEGER = 7;
    static final int STRING = 8;
    static final int LIST = 9;
    static final int TYPED_ARRAY = 10;
    static final int JAVA_OBJECT = 11;
    static final int SCRIPT_OBJECT = 12;

    /** The kinds of typed array, by number. */
    static final Class<?>[] ELEMENT_TYPES = {
            byte.class, short.class, char.class, int.class, long.class, float.class, double.class};

    private Wire() {}
}
