package com.sun.imageio.plugins.jpeg;

import java.io.IOException;
import javax.imageio.IIOException;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGQTable;
import rebrew.image.JpegEncoder;
import rebrew.image.JpegStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** An encoder lives only while it writes an image, so the writer's native handle says no more than that it is open. */
@Patch(JPEGImageWriter.class)
final class JPEGImageWriterPatch {
    private volatile boolean stopped;

    @Alias native void grabPixels(int y);

    @Alias native void writeMetadata() throws IOException;

    @Alias native void writeOutputData(byte[] data, int offset, int length) throws IOException;

    @Replace
    static void initWriterIDs(Class<?> quantization, Class<?> huffman) {}

    @Replace
    long initJPEGImageWriter() {
        return 1;
    }

    @Replace
    static void disposeWriter(long handle) {}

    @Replace
    void setDest(long handle) {
        resetWriter(handle);
    }

    @Replace
    void resetWriter(long handle) {
        requireOpen(handle);
        stopped = false;
    }

    @Replace
    void abortWrite(long handle) {
        requireOpen(handle);
        stopped = true;
    }

    @Replace
    void writeTables(long handle, JPEGQTable[] quantization, JPEGHuffmanTable[] dc, JPEGHuffmanTable[] ac)
            throws IOException {
        requireOpen(handle);
        emit(JpegStream.ofTables(quantization, dc, ac));
    }

    /** Returns whether the writing was aborted. A progressive image has libjpeg's usual scans. */
    @Replace
    boolean writeImage(long handle, byte[] line, int inputColorSpace, int storedColorSpace, int bandCount,
            int[] bandSizes, int sourceWidth, int width, int height, int stepX, int stepY, JPEGQTable[] quantization,
            boolean includeQuantization, JPEGHuffmanTable[] dc, JPEGHuffmanTable[] ac, boolean includeHuffman,
            boolean optimized, boolean progressive, int scanCount, int[] scans, int[] ids, int[] horizontalSampling,
            int[] verticalSampling, int[] tableSlots, boolean hasMetadata, int restartInterval) throws IOException {
        requireOpen(handle);
        if (inputColorSpace < 0 || storedColorSpace < 0) {
            throw new IIOException("Invalid argument to native writeImage");
        }
        int[] components = new int[4 * bandCount];
        for (int band = 0; band < bandCount; band++) {
            int[] component = {ids[band], horizontalSampling[band], verticalSampling[band], tableSlots[band]};
            System.arraycopy(component, 0, components, 4 * band, 4);
        }
        try (JpegEncoder encoder = new JpegEncoder(width, height, inputColorSpace, storedColorSpace, components)) {
            for (int slot = 0; slot < Math.min(quantization.length, 4); slot++) {
                encoder.setQuantization(slot, quantization[slot].getTable(), includeQuantization);
            }
            if (!optimized) {
                setHuffman(encoder, dc, false, includeHuffman);
                setHuffman(encoder, ac, true, includeHuffman);
            }
            encoder.start(optimized, progressive, restartInterval);
            emit(encoder.takeOutput());
            if (hasMetadata) {
                writeMetadata();
            }
            byte[] row = new byte[width * bandCount];
            for (int y = 0; y < height && !stopped; y++) {
                grabPixels(y * stepY);
                encoder.writeRow(toFullRange(line, Math.min(stepX, sourceWidth), bandSizes, bandCount, row));
            }
            emit(encoder.takeOutput());
        }
        return stopped;
    }

    private static void setHuffman(JpegEncoder encoder, JPEGHuffmanTable[] tables, boolean ac, boolean included)
            throws IIOException {
        for (int slot = 0; slot < Math.min(tables.length, 4); slot++) {
            encoder.setHuffman(slot, ac, tables[slot].getLengths(), tables[slot].getValues(), included);
        }
    }

    /** Every {@code step}th pixel of {@code line}, with 8 bits to a sample: in {@code row}, or {@code line} itself. */
    private static byte[] toFullRange(byte[] line, int step, int[] bandSizes, int bandCount, byte[] row) {
        boolean unchanged = step == 1;
        for (int band = 0; band < bandCount; band++) {
            unchanged &= bandSizes[band] == 8;
        }
        if (unchanged) {
            return line;
        }
        for (int sample = 0; sample < row.length; sample++) {
            int band = sample % bandCount;
            int most = (1 << bandSizes[band]) - 1;
            row[sample] = (byte) (((line[(sample - band) * step + band] & 0xff) * 255 + most / 2) / most);
        }
        return row;
    }

    private void emit(byte[] bytes) throws IOException {
        writeOutputData(bytes, 0, bytes.length);
    }

    private static void requireOpen(long handle) {
        if (handle == 0) {
            throw new IllegalStateException("Attempting to use writer after dispose()");
        }
    }
}
