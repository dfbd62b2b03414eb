package rebrew.image;

import javax.imageio.IIOException;

/** Encodes a JPEG image, a row at a time. It is for one thread, and unusable once closed. */
public final class JpegEncoder implements AutoCloseable {
    private long handle;

    /** Each component is four numbers: its id, its horizontal and vertical sampling, and its quantization table. */
    public JpegEncoder(int width, int height, int inputColorSpace, int storedColorSpace, int[] components)
            throws IIOException {
        open(width, height, inputColorSpace, storedColorSpace, components);
    }

    private native void open(int width, int height, int inputColorSpace, int storedColorSpace, int[] components)
            throws IIOException;

    /** A table goes into the file only if it is {@code included}. */
    public native void setQuantization(int slot, int[] table, boolean included) throws IIOException;

    public native void setHuffman(int slot, boolean ac, short[] counts, short[] symbols, boolean included)
            throws IIOException;

    /** Writes only the start marker, so that the caller can put its own after it. */
    public native void start(boolean optimized, boolean progressive, int restartInterval) throws IIOException;

    /** The last row ends the file. */
    public native void writeRow(byte[] samples) throws IIOException;

    /** What has been written since the last call. */
    public native byte[] takeOutput();

    @Override public native void close();
}
