package sun.launcher;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(LauncherHelper.class)
final class LauncherHelperPatch {
    @Alias private static native void abortWithMessage(Throwable cause, String messageKey, Object... values);

    /** A jar's author writes its manifest, and code that can reach into the JDK is past the verifier's wall. */
    @Replace
    static void addExportsOrOpens(String packages, boolean open) {}

    /** The launcher does not say why it could not open the jar. */
    @Replace(keepAs = "abortWithMessage")
    static void abort(Throwable cause, String messageKey, Object... values) {
        if ("java.launcher.jar.error1".equals(messageKey)) {
            System.err.println("Error: Invalid or corrupt jarfile " + values[0] + ": " + cause.getMessage());
            System.exit(1);
        }
        abortWithMessage(cause, messageKey, values);
    }
}
