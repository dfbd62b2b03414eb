package rebrew.image;

import javax.imageio.IIOException;

/** Decodes a JPEG file that is in memory, a row at a time. It is for one thread, and unusable once closed. */
public final class JpegDecoder implements AutoCloseable {
    // Two of libjpeg-turbo's colour spaces.
    public static final int GRAY = 1;
    public static final int INT_RGB = 9;

    public final int width;
    public final int height;
    public final int components;
    public final int storedColorSpace;
    public final int outputColorSpace;
    public final boolean progressive;

    private long handle;

    /** Reads the image's header. Streams that hold only tables may come before it. */
    public JpegDecoder(byte[] file) throws IIOException {
        int[] header = open(file);
        width = header[0];
        height = header[1];
        components = header[2];
        storedColorSpace = header[3];
        outputColorSpace = header[4];
        progressive = header[5] != 0;
    }

    private native int[] open(byte[] file) throws IIOException;

    /** The embedded ICC profile, or null. */
    public native byte[] colorProfile() throws IIOException;

    /** With {@code byPasses}, each pass's rows are read between {@link #startPass} and {@link #finishPass}. */
    public native void start(int colorSpace, boolean byPasses) throws IIOException;

    public native void startPass(int pass) throws IIOException;

    /** Returns whether there is another. */
    public native boolean finishPass() throws IIOException;

    public native void readSamples(byte[] row) throws IIOException;

    /** For {@link #INT_RGB}. */
    public native void readPixels(int[] row) throws IIOException;

    /** The first flaw in the file that did not stop the decoder, or null. */
    public native String warning();

    @Override public native void close();
}
