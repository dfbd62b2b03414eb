package sun.awt.image;

import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ByteLookupTable;
import java.awt.image.ColorModel;
import java.awt.image.ConvolveOp;
import java.awt.image.DataBuffer;
import java.awt.image.ImagingOpException;
import java.awt.image.IndexColorModel;
import java.awt.image.Kernel;
import java.awt.image.LookupOp;
import java.awt.image.Raster;
import java.awt.image.RasterOp;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.function.Consumer;
import rebrew.plugin.Plugin;
import rebrew.plugin.PluginException;
import rebrew.plugin.Values;

/** Convolves, transforms and looks up images. A filter that returns null leaves the operation to its own Java. */
public final class ImagingLib {
    private static final int MULTIPLICATIONS_PER_CALL = 1 << 22;
    private static final int LEVELS = 256;

    private ImagingLib() {}

    public static BufferedImage filter(BufferedImageOp operation, BufferedImage source, BufferedImage target) {
        ColorModel model = source.getColorModel();
        if (operation instanceof LookupOp lookup) {
            return lookUp(lookup, source, target) ? target : null;
        }
        if (!(operation instanceof ConvolveOp || operation instanceof AffineTransformOp)) {
            return null;
        }
        if (model.equals(target.getColorModel())) {
            if (model instanceof IndexColorModel palette) {
                int[] row = new int[target.getWidth()];
                Arrays.fill(row, Math.max(palette.getTransparentPixel(), 0));
                for (int y = 0; y < target.getHeight(); y++) {
                    target.getRaster().setSamples(0, y, row.length, 1, 0, row);
                }
            }
            return mix((RasterOp) operation, source.getRaster(), target.getRaster()) ? target : null;
        }
        Plane to = Plane.ofColors(target);
        if (!mix((RasterOp) operation, Plane.ofColors(source), to)) {
            return null;
        }
        to.toColors(target);
        return target;
    }

    public static WritableRaster filter(RasterOp operation, Raster source, WritableRaster target) {
        if (operation instanceof LookupOp lookup) {
            return lookUp(lookup, source, target, source.getNumBands()) ? target : null;
        }
        boolean mixes = operation instanceof ConvolveOp || operation instanceof AffineTransformOp;
        return mixes && mix(operation, source, target) ? target : null;
    }

    private static boolean lookUp(LookupOp operation, BufferedImage source, BufferedImage target) {
        int colors = source.getColorModel().getNumColorComponents();
        if (lookUp(operation, source.getRaster(), target.getRaster(), colors)) {
            return true;
        }
        // The operation's own Java goes on to fill in the colours, and would leave them all transparent.
        if (source.getAlphaRaster() != null && target.getAlphaRaster() != null) {
            target.getAlphaRaster().setRect(source.getAlphaRaster());
        }
        return false;
    }

    /** A single table serves the first {@code colors} bands. A band that has no table stays as it is. */
    private static boolean lookUp(LookupOp operation, Raster source, WritableRaster target, int colors) {
        if (!(operation.getTable() instanceof ByteLookupTable table) || table.getOffset() != 0
                || !Plane.shareElements(source, target)) {
            return false;
        }
        Plane plane = Plane.copyOfElements(source);
        byte[] tables = new byte[plane.channels() * LEVELS];
        for (int index = 0; index < tables.length; index++) {
            tables[index] = (byte) index;
        }
        byte[][] given = table.getTable();
        int[] channels = Plane.channelsOfBands(source);
        for (int band = 0; band < Math.min(channels.length, given.length == 1 ? colors : given.length); band++) {
            byte[] entries = given[given.length == 1 ? 0 : band];
            if (entries.length < LEVELS) {
                return false;
            }
            System.arraycopy(entries, 0, tables, channels[band] * LEVELS, LEVELS);
        }
        lookUpSamples(plane.samples(), tables);
        plane.toElements(target);
        return true;
    }

    private static boolean mix(RasterOp operation, Raster source, WritableRaster target) {
        if (source.getTransferType() > DataBuffer.TYPE_INT) {
            return false;
        }
        if (Plane.shareElements(source, target)) {
            Plane to = Plane.ofElements(target);
            if (!mix(operation, Plane.ofElements(source), to)) {
                return false;
            }
            to.toElements(target);
            return true;
        }
        for (int band = 0; band < source.getNumBands(); band++) {
            boolean deep =
                    Math.max(source.getSampleModel().getSampleSize(band), target.getSampleModel().getSampleSize(band))
                    > 8;
            Plane to = Plane.ofBand(target, band, deep);
            if (!mix(operation, Plane.ofBand(source, band, deep), to)) {
                return false;
            }
            to.toBand(target, band);
        }
        return true;
    }

    private static boolean mix(RasterOp operation, Plane from, Plane to) {
        return operation instanceof ConvolveOp convolution ? convolve(convolution, from, to)
                                                           : transform((AffineTransformOp) operation, from, to);
    }

    private static boolean convolve(ConvolveOp operation, Plane from, Plane to) {
        Plane result = from.blank();
        if (operation.getEdgeCondition() == ConvolveOp.EDGE_NO_OP) {
            from.copyTo(result);
        }
        Kernel kernel = operation.getKernel();
        float[] weights = kernel.getKernelData(null);
        // A few rows at a time, so that other threads get their turn.
        int rows = Math.max(1, MULTIPLICATIONS_PER_CALL / Math.max(weights.length, 1) / from.width());
        for (int top = 0; top < from.height() && from.sampleSize() == 1; top += rows) {
            if (!convolveRows(from.samples(), result.samples(), from.channels(), from.width(), from.height(), weights,
                        kernel.getWidth(), kernel.getHeight(), top, Math.min(top + rows, from.height()))) {
                return false;
            }
        }
        if (from.sampleSize() > 1) {
            convolveDeep(kernel, from, (int[]) result.samples());
        }
        result.copyTo(to);
        return true;
    }

    private static void convolveDeep(Kernel kernel, Plane from, int[] result) {
        int[] samples = (int[]) from.samples();
        float[] weights = kernel.getKernelData(null);
        int across = kernel.getWidth() / 2;
        int down = kernel.getHeight() / 2;
        for (int y = down; y < from.height() - down; y++) {
            for (int x = across; x < from.width() - across; x++) {
                double sum = 0;
                for (int tap = 0; tap < weights.length; tap++) {
                    int at = (y - down + tap / kernel.getWidth()) * from.width() + x - across + tap % kernel.getWidth();
                    sum += (double) samples[at] * weights[weights.length - 1 - tap];
                }
                result[y * from.width() + x] = (int) sum;
            }
        }
    }

    private static boolean transform(AffineTransformOp operation, Plane from, Plane to) {
        double[] m = new double[6];
        operation.getTransform().getMatrix(m);
        for (double element : m) {
            if (!Double.isFinite(element)) {
                return false;
            }
        }
        try {
            Consumer<Values> request = values -> {
                values.add(m[0], m[2], m[4], m[1], m[3], m[5]).add(operation.getInterpolationType());
                for (Plane plane : new Plane[] {from, to}) {
                    values.add(plane.channels(), plane.sampleSize(), plane.width(), plane.height());
                    values.addArray(plane == to && to.isBlank() ? new byte[0] : plane.samples());
                }
            };
            byte[] warped = Plugin.WARP.call(request).array();
            Values.copyBytes(warped, 0, to.samples(), 0, warped.length);
            return true;
        } catch (PluginException failure) {
            throw new ImagingOpException("Unable to transform src image: " + failure.getMessage());
        }
    }

    /** Returns false if the weights are too large. */
    private static native boolean convolveRows(Object from, Object to, int channels, int width, int height,
            float[] weights, int kernelWidth, int kernelHeight, int top, int bottom);

    private static native void lookUpSamples(Object samples, byte[] tables);
}
