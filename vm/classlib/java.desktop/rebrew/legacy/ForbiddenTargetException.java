package rebrew.legacy;

/** Netscape's refusal of a privilege. Applets name it in their handlers. */
public class ForbiddenTargetException extends RuntimeException {
    public ForbiddenTargetException() {}

    public ForbiddenTargetException(String message) {
        super(message);
    }
}
