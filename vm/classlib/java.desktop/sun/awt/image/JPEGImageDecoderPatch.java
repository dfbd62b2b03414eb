package sun.awt.image;

import java.io.IOException;
import java.io.InputStream;
import javax.imageio.IIOException;
import rebrew.image.JpegDecoder;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(JPEGImageDecoder.class)
final class JPEGImageDecoderPatch {
    @Alias native boolean sendHeaderInfo(int width, int height, boolean gray, boolean hasAlpha, boolean multipass);

    /** These return whether any consumer is left. */
    @Alias native boolean sendPixels(int[] row, int y);

    @Alias native boolean sendPixels(byte[] row, int y);

    @Replace
    void readImage(InputStream input, byte[] buffer) throws ImageFormatException, IOException {
        byte[] file = input.readAllBytes();
        try (JpegDecoder decoder = new JpegDecoder(file)) {
            boolean gray = decoder.outputColorSpace == JpegDecoder.GRAY;
            decoder.start(gray ? JpegDecoder.GRAY : JpegDecoder.INT_RGB, gray ? 1 : Integer.BYTES, false);
            boolean wanted = sendHeaderInfo(decoder.width, decoder.height, gray, false, false);
            byte[] levels = new byte[gray ? decoder.width : 0];
            int[] colors = new int[gray ? 0 : decoder.width];
            for (int y = 0; y < decoder.height && wanted; y++) {
                if (gray) {
                    decoder.readRow(levels);
                    wanted = sendPixels(levels, y);
                } else {
                    decoder.readRow(colors);
                    wanted = sendPixels(colors, y);
                }
            }
        } catch (IIOException e) {
            throw new ImageFormatException(e.getMessage());
        }
    }
}
