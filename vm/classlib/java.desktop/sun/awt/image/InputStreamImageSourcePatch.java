package sun.awt.image;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Adds BMP to the formats that are known by their first bytes. */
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
}
