package rebrew.image;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.imageio.IIOException;
import rebrew.plugin.Attachment;
import rebrew.plugin.Values;

/** Decodes a JPEG file that is in memory, a strip of rows at a time so that other threads get their turn. */
public final class JpegDecoder implements AutoCloseable {
    // Two of libjpeg-turbo's colour spaces.
    public static final int GRAY = 1;
    public static final int INT_RGB = 9;

    private static final int STRIP_BYTES = 1 << 19;

    public final int width;
    public final int height;
    public final int components;
    public final int storedColorSpace;
    public final int outputColorSpace;
    public final boolean progressive;
    /** The embedded ICC profile, or null. */
    public final byte[] colorProfile;

    private final byte[] file;
    private Attachment job;
    private int rowBytes;
    private int pass;
    private int row;
    private byte[] strip;
    private int stripTop;
    private int stripBottom;
    private boolean morePasses;
    private String warning;

    /** Reads the image's header. Streams that hold only tables may come before it. */
    public JpegDecoder(byte[] file) throws IIOException {
        this.file = file;
        ByteBuffer header = JpegPlugin.call(request -> request.add(JpegPlugin.READ_HEADER).addArray(file), null);
        width = header.getInt();
        height = header.getInt();
        components = header.getInt();
        storedColorSpace = header.getInt();
        outputColorSpace = header.getInt();
        progressive = header.getInt() != 0;
        colorProfile =
                header.hasRemaining() ? Arrays.copyOfRange(header.array(), header.position(), header.limit()) : null;
    }

    /** Without {@code byPasses} there is one pass, of the finished image. */
    public void start(int colorSpace, int bytesPerPixel, boolean byPasses) throws IIOException {
        ImageLimit.check(width, height);
        job = new Attachment(new Values().addArray(file).add(colorSpace).add(byPasses));
        rowBytes = width * bytesPerPixel;
    }

    public void startPass(int number) {
        pass = number;
        row = 0;
        stripBottom = 0;
    }

    /** Returns whether there is another. */
    public boolean finishPass() throws IIOException {
        if (stripBottom < height) {
            readStrip(height);
        }
        return morePasses;
    }

    /** Into an array of bytes, or of ints for {@link #INT_RGB}. */
    public void readRow(Object samples) throws IIOException {
        if (row == stripBottom) {
            readStrip(row);
        }
        Values.copyBytes(strip, (row++ - stripTop) * rowBytes, samples, 0, rowBytes);
    }

    private void readStrip(int top) throws IIOException {
        stripTop = top;
        stripBottom = Math.min(height, top + Math.max(1, STRIP_BYTES / rowBytes));
        ByteBuffer answer = JpegPlugin.call(request -> request.add(JpegPlugin.READ_ROWS, pass, top, stripBottom), job);
        strip = answer.array();
        morePasses = answer.position((stripBottom - top) * rowBytes).getInt() != 0;
        if (answer.hasRemaining()) {
            warning = new String(strip, answer.position(), answer.remaining(), StandardCharsets.UTF_8);
        }
    }

    /** The first flaw in the file that did not stop the decoder, or null. */
    public String warning() {
        return warning;
    }

    @Override
    public void close() throws IIOException {
        if (job != null && (stripBottom < height || morePasses)) {
            JpegPlugin.call(request -> request.add(JpegPlugin.STOP_READING), job);
        }
    }
}
