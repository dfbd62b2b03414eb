package rebrew.legacy;

/** Microsoft's denial of an action. Applets name it in their handlers. */
public class SecurityExceptionEx extends SecurityException {
    public SecurityExceptionEx() {}

    public SecurityExceptionEx(String message) {
        super(message);
    }
}
