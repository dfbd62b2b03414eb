package rebrew.image;

import javax.imageio.IIOException;

/** A few bytes of a file can claim any size, so decoders check it before they allocate. */
public final class ImageLimit {
    public static final int MAX_PIXELS = 1 << 26;

    private ImageLimit() {}

    public static void check(int width, int height) throws IIOException {
        if ((long) width * height > MAX_PIXELS) {
            throw new IIOException(
                    "An image may have at most " + MAX_PIXELS + " pixels, but this one is " + width + " by " + height);
        }
    }
}
