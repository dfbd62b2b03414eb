package javax.imageio;

import java.awt.image.BufferedImage;
import java.util.Iterator;
import rebrew.image.ImageLimit;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A part of a large image, or a thinned-out copy, may still be read. */
@Patch(ImageReader.class)
final class ImageReaderPatch {
    @Replace(keepAs = "createDestination")
    protected static BufferedImage getDestination(
            ImageReadParam choice, Iterator<ImageTypeSpecifier> types, int width, int height) throws IIOException {
        boolean isWhole = choice == null
                || choice.getDestination() == null && choice.getSourceRegion() == null
                        && choice.getSourceXSubsampling() == 1;
        // Past an int's range, the JDK has its own refusal.
        if (isWhole && (long) width * height <= Integer.MAX_VALUE) {
            ImageLimit.check(width, height);
        }
        return createDestination(choice, types, width, height);
    }

    @Alias
    static native BufferedImage createDestination(
            ImageReadParam choice, Iterator<ImageTypeSpecifier> types, int width, int height) throws IIOException;
}
