package rebrew.legacy;

/** Netscape's denial of an action. Applets name it in their handlers. */
public class AppletSecurityException extends SecurityException {
    public AppletSecurityException() {}

    public AppletSecurityException(String message) {
        super(message);
    }
}
