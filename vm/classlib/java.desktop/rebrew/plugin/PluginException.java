package rebrew.plugin;

/** A plug-in refused its input, or could not be loaded. */
public final class PluginException extends Exception {
    private static final long serialVersionUID = 1;

    PluginException(String message) {
        super(message);
    }
}
