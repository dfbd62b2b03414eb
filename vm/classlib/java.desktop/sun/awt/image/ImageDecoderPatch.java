package sun.awt.image;

import javax.imageio.IIOException;
import rebrew.image.ImageLimit;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The fetcher prints a decoder's IOException, and tells the image's consumers that it has failed. */
@Patch(ImageDecoder.class)
final class ImageDecoderPatch {
    @Replace(keepAs = "announceDimensions")
    protected int setDimensions(int width, int height) throws IIOException {
        try {
            ImageLimit.check(width, height);
        } catch (IIOException refusal) {
            // This decoder hides every exception.
            if ((Object) this instanceof GifImageDecoder) {
                refusal.printStackTrace();
            }
            throw refusal;
        }
        return announceDimensions(width, height);
    }

    @Alias native int announceDimensions(int width, int height);
}
