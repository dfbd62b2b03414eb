package sun.awt.image;

import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Expands a whole frame at once, and then hands its rows to the image's consumers. */
@Patch(GifImageDecoder.class)
final class GifImageDecoderPatch {
    /** Returns how many of the bytes it could not read. */
    @Alias native int readBytes(byte[] buffer, int offset, int length);

    /** Returns how many consumers are left. */
    @Alias native int sendPixels(int x, int y, int width, int height, byte[] row, ColorModel model);

    /** Returns how many pixels the codes held. */
    private static native int expand(byte[] codes, int literalBits, byte[] pixels);

    @Replace
    boolean parseImage(int x, int y, int width, int height, boolean interlaced, int literalBits, byte[] block,
            byte[] row, IndexColorModel model) {
        byte[] codes = readBlocks(block);
        // No code is shorter than a bit or gives more than 4,096 pixels, whatever size the frame claims.
        long possible = Math.min(codes.length * 8L * 4096, Integer.MAX_VALUE);
        byte[] pixels = new byte[(int) Math.min((long) width * Math.max(height, 0), possible)];
        int end = expand(codes, literalBits, pixels);
        int start = 0;
        // An interlaced frame's early rows stand in for those below them, until these come.
        for (int pass = interlaced ? 0 : 4; pass < (interlaced ? 4 : 5); pass++) {
            int thickness = Math.max(8 >> pass, 1);
            int first = pass == 0 || pass == 4 ? 0 : thickness;
            for (int top = first; top < height && start < end; top += first + thickness, start += width) {
                System.arraycopy(pixels, start, row, 0, Math.min(width, end - start));
                if (sendPixels(x, y + top, width, thickness, row, model) <= 0) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The contents of the frame's data blocks, or as much of them as the file has. */
    private byte[] readBlocks(byte[] block) {
        ByteArrayOutputStream codes = new ByteArrayOutputStream();
        while (readBytes(block, 0, 1) == 0 && block[0] != 0) {
            int length = block[0] & 0xff;
            codes.write(block, 0, length - readBytes(block, 0, length));
        }
        return codes.toByteArray();
    }
}
