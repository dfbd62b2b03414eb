package sun.awt.image;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Adds BMP to the formats that are known by their first bytes, and ends an image that may not be read. */
@Patch(InputStreamImageSource.class)
final class InputStreamImageSourcePatch {
    @Replace(keepAs = "getStandardDecoder")
    protected ImageDecoder getDecoder(InputStream stream) {
        InputStream input = stream.markSupported() ? stream : new BufferedInputStream(stream);
        try {
            input.mark(2);
            boolean isBitmap = input.read() == 'B' && input.read() == 'M';
            input.reset();
            return isBitmap ? new BmpImageDecoder((InputStreamImageSource) (Object) this, input)
                            : getStandardDecoder(input);
        } catch (IOException unreadable) {
            return null;
        }
    }

    @Alias native ImageDecoder getStandardDecoder(InputStream input);

    /** Otherwise a MediaTracker would wait for ever for an image that the sandbox has denied. */
    @Replace(keepAs = "fetchAndDecode")
    public void doFetch() {
        try {
            fetchAndDecode();
        } catch (SecurityException denial) {
            badDecoder();
            throw denial;
        }
    }

    @Alias native void fetchAndDecode();

    @Alias native void badDecoder();
}
