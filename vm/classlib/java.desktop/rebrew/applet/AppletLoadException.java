package rebrew.applet;

/** An applet's main class cannot be had. The message is for the visitor, and names the file and the cause. */
@SuppressWarnings("serial")
final class AppletLoadException extends Exception {
    AppletLoadException(String message) {
        super(message);
    }
}
