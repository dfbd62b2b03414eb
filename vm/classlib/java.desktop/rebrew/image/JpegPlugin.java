package rebrew.image;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.imageio.IIOException;
import rebrew.plugin.Attachment;
import rebrew.plugin.Plugin;
import rebrew.plugin.PluginException;
import rebrew.plugin.Values;

/** The operations of vm/plugins/jpeg, which fail with ImageIO's exception. */
public final class JpegPlugin {
    static final int READ_HEADER = 0;
    static final int READ_ROWS = 1;
    static final int STOP_READING = 2;
    public static final int WRITE_IMAGE = 3;

    private JpegPlugin() {}

    /** The attachment may be null. */
    public static ByteBuffer call(Consumer<Values> request, Attachment attachment) throws IIOException {
        try {
            return attachment == null ? Plugin.JPEG.call(request) : Plugin.JPEG.call(request, attachment);
        } catch (PluginException failure) {
            throw new IIOException(failure.getMessage());
        }
    }
}
