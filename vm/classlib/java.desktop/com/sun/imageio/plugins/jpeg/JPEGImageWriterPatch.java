package com.sun.imageio.plugins.jpeg;

import java.io.IOException;
import java.util.Arrays;
import javax.imageio.IIOException;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGQTable;
import rebrew.image.ImageLimit;
import rebrew.image.JpegPlugin;
import rebrew.image.JpegStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.plugin.Values;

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
        ImageLimit.check(width, height);
        emit(new byte[] {(byte) 0xff, (byte) 0xd8});
        if (hasMetadata) {
            writeMetadata();
        }
        byte[] row = new byte[width * bandCount];
        byte[] samples = new byte[row.length * height];
        for (int y = 0; y < height && !stopped; y++) {
            grabPixels(y * stepY);
            byte[] full = toFullRange(line, Math.min(stepX, sourceWidth), bandSizes, bandCount, row);
            System.arraycopy(full, 0, samples, y * row.length, row.length);
        }
        if (!stopped) {
            byte[] file =
                    JpegPlugin
                            .call(
                                    request
                                    -> {
                                        request.add(JpegPlugin.WRITE_IMAGE, width, height, inputColorSpace,
                                                storedColorSpace);
                                        request.addArray(components)
                                                .add(Math.min(quantization.length, 4))
                                                .add(includeQuantization);
                                        for (int slot = 0; slot < Math.min(quantization.length, 4); slot++) {
                                            request.addArray(quantization[slot].getTable());
                                        }
                                        addHuffman(request, optimized ? new JPEGHuffmanTable[0] : dc, includeHuffman);
                                        addHuffman(request, optimized ? new JPEGHuffmanTable[0] : ac, includeHuffman);
                                        request.add(optimized).add(progressive).add(restartInterval).addArray(samples);
                                    },
                                    null)
                            .array();
            // Its start marker has gone out already, ahead of the metadata.
            emit(Arrays.copyOfRange(file, 2, file.length));
        }
        return stopped;
    }

    private static void addHuffman(Values request, JPEGHuffmanTable[] tables, boolean included) {
        request.add(Math.min(tables.length, 4)).add(included);
        for (int slot = 0; slot < Math.min(tables.length, 4); slot++) {
            request.addArray(tables[slot].getLengths()).addArray(tables[slot].getValues());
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
