package sun.awt.image;

import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.SampleModel;
import java.awt.image.SinglePixelPackedSampleModel;
import java.awt.image.WritableRaster;
import java.util.Arrays;

/**
 * A raster's pixels with no padding, whose channels an operation treats separately.
 *
 * @param samples an array of bytes, or of ints
 * @param sampleSize in bytes: 4 for one band of more than 8 bits, and otherwise 1
 */
record Plane(Object samples, int channels, int sampleSize, int width, int height) {
    /** Whether both rasters' data elements hold a byte for each band, in the same places. */
    static boolean shareElements(Raster first, Raster second) {
        int[] channels = channelsOfBands(first);
        return channels != null && first.getTransferType() == second.getTransferType()
                && Arrays.equals(channels, channelsOfBands(second));
    }

    /** Which byte of a pixel's data elements holds each band, or null if the bands are not whole bytes. */
    static int[] channelsOfBands(Raster raster) {
        SampleModel model = raster.getSampleModel();
        int[] channels = new int[model.getNumBands()];
        for (int band = 0; band < channels.length; band++) {
            if (model.getSampleSize(band) != 8 || channels.length > 4) {
                return null;
            } else if (model.getTransferType() == DataBuffer.TYPE_BYTE) {
                channels[band] = band;
            } else if (model instanceof SinglePixelPackedSampleModel packed
                    && model.getTransferType() == DataBuffer.TYPE_INT && packed.getBitOffsets()[band] % 8 == 0) {
                channels[band] = packed.getBitOffsets()[band] / 8;
            } else {
                return null;
            }
        }
        return channels;
    }

    /** For a raster that has {@link #channelsOfBands}. The plane may have the raster's own array. */
    static Plane ofElements(Raster raster) {
        if (raster instanceof IntegerInterleavedRaster ints && ints.getScanlineStride() == ints.getWidth()
                && ints.getDataStorage().length == ints.getWidth() * ints.getHeight()) {
            return new Plane(ints.getDataStorage(), 4, 1, ints.getWidth(), ints.getHeight());
        }
        return copyOfElements(raster);
    }

    static Plane copyOfElements(Raster raster) {
        int width = raster.getWidth();
        int height = raster.getHeight();
        Object elements = raster.getDataElements(raster.getMinX(), raster.getMinY(), width, height, null);
        return new Plane(elements, elements instanceof int[] ? 4 : raster.getNumBands(), 1, width, height);
    }

    void toElements(WritableRaster raster) {
        raster.setDataElements(raster.getMinX(), raster.getMinY(), width, height, samples);
    }

    static Plane ofBand(Raster raster, int band, boolean deep) {
        int width = raster.getWidth();
        int height = raster.getHeight();
        int[] samples = raster.getSamples(raster.getMinX(), raster.getMinY(), width, height, band, (int[]) null);
        return new Plane(samples, deep ? 1 : 4, deep ? 4 : 1, width, height);
    }

    void toBand(WritableRaster raster, int band) {
        int[] levels = (int[]) samples;
        int bits = raster.getSampleModel().getSampleSize(band);
        if (bits < Integer.SIZE) {
            int least = raster.getTransferType() == DataBuffer.TYPE_SHORT ? Short.MIN_VALUE : 0;
            for (int index = 0; index < levels.length; index++) {
                levels[index] = Math.max(least, Math.min(levels[index], least + (1 << bits) - 1));
            }
        }
        raster.setSamples(raster.getMinX(), raster.getMinY(), width, height, band, levels);
    }

    /** As ARGB. */
    static Plane ofColors(BufferedImage image) {
        int width = image.getWidth();
        int height = image.getHeight();
        switch (image.getType()) {
        case BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE: return ofElements(image.getRaster());
        case BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_BGR, BufferedImage.TYPE_3BYTE_BGR,
                BufferedImage.TYPE_4BYTE_ABGR, BufferedImage.TYPE_BYTE_INDEXED:
            // For these a blit gives what getRGB does, many times faster.
            BufferedImage copy = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
            Graphics2D graphics = copy.createGraphics();
            graphics.setComposite(AlphaComposite.Src);
            graphics.drawImage(image, 0, 0, null);
            return new Plane(((IntegerComponentRaster) copy.getRaster()).getDataStorage(), 4, 1, width, height);
        default: return new Plane(image.getRGB(0, 0, width, height, null, 0, width), 4, 1, width, height);
        }
    }

    void toColors(BufferedImage image) {
        switch (image.getType()) {
        case BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE ->
            toElements(image.getRaster());
        default -> image.setRGB(0, 0, width, height, (int[]) samples, 0, width);
        }
    }

    boolean isBlank() {
        int bits = 0;
        if (samples instanceof int[] ints) {
            for (int sample : ints) {
                bits |= sample;
            }
        } else {
            for (byte sample : (byte[]) samples) {
                bits |= sample;
            }
        }
        return bits == 0;
    }

    /** Of the same shape. */
    Plane blank() {
        Object zeros = samples instanceof int[] ints ? new int[ints.length] : new byte[((byte[]) samples).length];
        return new Plane(zeros, channels, sampleSize, width, height);
    }

    /** Copies what fits of this plane into another, with their centres aligned. */
    void copyTo(Plane target) {
        int columns = Math.min(width, target.width);
        int rows = Math.min(height, target.height);
        int from = (height - rows + 1) / 2 * width + (width - columns + 1) / 2;
        int to = (target.height - rows) / 2 * target.width + (target.width - columns) / 2;
        int elements = samples instanceof int[] ? 1 : channels;
        for (int y = 0; y < rows; y++, from += width, to += target.width) {
            System.arraycopy(samples, from * elements, target.samples, to * elements, columns * elements);
        }
    }
}
