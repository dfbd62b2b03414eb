package com.sun.imageio.plugins.jpeg;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.IIOException;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGQTable;
import javax.imageio.stream.ImageInputStream;
import rebrew.image.JpegDecoder;
import rebrew.image.JpegStream;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A decoder lives only while it reads an image, so the reader's native handle says no more than that it is open. */
@Patch(JPEGImageReader.class)
final class JPEGImageReaderPatch {
    @Alias private ImageInputStream iis;

    // The image whose header was read last, and the tables of the streams before it.
    private JpegStream pending;
    private byte[] streamTables;
    private int wantedColorSpace;
    private volatile boolean stopped;

    @Alias native void setImageData(int width, int height, int stored, int output, int components, byte[] profile);

    @Alias native void acceptPixels(int y, boolean progressive);

    @Alias native void passStarted(int pass);

    @Alias native void passComplete();

    @Alias native void warningOccurred(int code);

    @Alias native void warningWithMessage(String message);

    @Replace
    static void initReaderIDs(Class<?> stream, Class<?> quantization, Class<?> huffman) {}

    @Replace
    long initJPEGImageReader() {
        streamTables = new byte[0];
        return 1;
    }

    @Replace
    static void disposeReader(long handle) {}

    @Replace
    void setSource(long handle) {
        resetReader(handle);
    }

    @Replace
    void resetReader(long handle) {
        resetLibraryState(handle);
    }

    @Replace
    void resetLibraryState(long handle) {
        requireOpen(handle);
        pending = null;
    }

    @Replace
    void clearNativeReadAbortFlag(long handle) {
        stopped = false;
    }

    @Replace
    void abortRead(long handle) {
        requireOpen(handle);
        stopped = true;
    }

    @Replace
    void setOutColorSpace(long handle, int colorSpace) {
        wantedColorSpace = colorSpace;
    }

    /** Returns whether the stream holds only tables. */
    @Replace
    boolean readImageHeader(long handle, boolean clearBuffer, boolean reset) throws IOException {
        requireOpen(handle);
        pending = new JpegStream(iis);
        boolean hasImage = pending.readHeader();
        if (pending.truncated()) {
            warningOccurred(JPEGImageReader.WARNING_NO_EOI);
        }
        if (!hasImage) {
            streamTables = pending.bytesAfter(new byte[0]);
            return true;
        }
        try (JpegDecoder decoder = new JpegDecoder(pending.bytesAfter(new byte[0]))) {
            wantedColorSpace = decoder.outputColorSpace;
            setImageData(decoder.width, decoder.height, decoder.storedColorSpace, decoder.outputColorSpace,
                    decoder.components, decoder.colorProfile);
        }
        return false;
    }

    /** Returns whether the reading was aborted. */
    @Replace
    boolean readImage(int index, long handle, byte[] line, int bandCount, int[] bands, int[] bandSizes, int left,
            int top, int width, int height, int stepX, int stepY, JPEGQTable[] quantization, JPEGHuffmanTable[] dc,
            JPEGHuffmanTable[] ac, int firstPass, int lastPass, boolean listened) throws IOException {
        requireOpen(handle);
        boolean warned = pending.truncated();
        pending.readRest();
        if (pending.truncated() && !warned) {
            warningOccurred(JPEGImageReader.WARNING_NO_EOI);
        }
        // Later tables override earlier ones: the caller's, then the stream's, then the image's own.
        ByteArrayOutputStream tables = new ByteArrayOutputStream();
        tables.write(JpegStream.ofTables(quantization, dc, ac));
        tables.write(streamTables);
        try (JpegDecoder decoder = new JpegDecoder(pending.bytesAfter(tables.toByteArray()))) {
            pending = null;
            int components = wantedColorSpace == JPEG.JCS_GRAYSCALE ? 1
                    : wantedColorSpace == JPEG.JCS_RGB              ? 3
                                                                    : decoder.components;
            if (bandCount != components) {
                throw new IIOException("A JPEG image's " + components + " bands cannot be read as " + bandCount);
            }
            boolean byPasses = decoder.progressive && (listened || lastPass != Integer.MAX_VALUE);
            decoder.start(wantedColorSpace, components, byPasses);
            byte[] row = new byte[decoder.width * components];
            boolean more = true;
            for (int pass = byPasses ? firstPass : 0; more && pass <= lastPass && !stopped; pass++) {
                decoder.startPass(pass);
                if (listened) {
                    passStarted(pass);
                }
                for (int y = 0; y < top + height && !stopped; y++) {
                    decoder.readRow(row);
                    if (y >= top && (y - top) % stepY == 0) {
                        pickSamples(row, left, Math.min(stepX, width), bands, line);
                        acceptPixels((y - top) / stepY, decoder.progressive);
                    }
                }
                more = byPasses && decoder.finishPass();
                if (listened) {
                    passComplete();
                }
            }
            if (decoder.warning() != null) {
                warningWithMessage(decoder.warning());
            }
        }
        return stopped;
    }

    /** Fills {@code line} with the given bands of every {@code step}th pixel of {@code row}, from {@code left} on. */
    private static void pickSamples(byte[] row, int left, int step, int[] bands, byte[] line) {
        boolean contiguous = step == 1;
        for (int band = 0; band < bands.length; band++) {
            contiguous &= bands[band] == band;
        }
        if (contiguous) {
            System.arraycopy(row, left * bands.length, line, 0, line.length);
            return;
        }
        for (int sample = 0; sample < line.length; sample++) {
            line[sample] = row[(left + sample / bands.length * step) * bands.length + bands[sample % bands.length]];
        }
    }

    private static void requireOpen(long handle) {
        if (handle == 0) {
            throw new IllegalStateException("Attempting to use reader after dispose()");
        }
    }
}
