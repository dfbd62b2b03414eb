package netscape.javascript;

/** An error of the page's JavaScript. It has the members of Netscape's class, of the plug-in's and of the JDK's. */
@SuppressWarnings("serial")
public class JSException extends RuntimeException {
    public static final int EXCEPTION_TYPE_EMPTY = -1;
    public static final int EXCEPTION_TYPE_VOID = 0;
    public static final int EXCEPTION_TYPE_OBJECT = 1;
    public static final int EXCEPTION_TYPE_FUNCTION = 2;
    public static final int EXCEPTION_TYPE_STRING = 3;
    public static final int EXCEPTION_TYPE_NUMBER = 4;
    public static final int EXCEPTION_TYPE_BOOLEAN = 5;
    public static final int EXCEPTION_TYPE_ERROR = 6;

    private int wrappedType = EXCEPTION_TYPE_EMPTY;
    private Object wrapped;

    public JSException() {}

    public JSException(String message) {
        super(message);
    }

    public JSException(Throwable cause) {
        super(cause);
    }

    public JSException(String message, String fileName, int line, String source, int tokenIndex) {
        super(message);
    }

    public JSException(int wrappedType, Object wrapped) {
        this.wrappedType = wrappedType;
        this.wrapped = wrapped;
    }

    public int getWrappedExceptionType() {
        return wrappedType;
    }

    public Object getWrappedException() {
        return wrapped;
    }
}
