package rebrew.awt;

import java.awt.GraphicsConfiguration;
import java.awt.image.BufferedImage;
import sun.awt.image.BufImgSurfaceData;
import sun.awt.image.IntegerComponentRaster;
import sun.java2d.SurfaceData;
import sun.java2d.loops.SurfaceType;

/** The pixels of a layer at one size. A resize invalidates it, and Java2D then asks for its replacement. */
final class LayerRaster extends BufImgSurfaceData {
    final int[] pixels;
    final int width;
    final int height;
    private final Layer layer;

    LayerRaster(Layer layer, BufferedImage image, int scale) {
        super(image.getRaster().getDataBuffer(), image, SurfaceType.IntRgb, scale, scale);
        this.layer = layer;
        pixels = ((IntegerComponentRaster) image.getRaster()).getDataStorage();
        width = image.getWidth();
        height = image.getHeight();
        initRaster(pixels, 0, 0, width, height, Integer.BYTES, width * Integer.BYTES, null);
        initSolidLoops();
    }

    /** Overrides the hook that SurfaceDataDamagePatch adds to SurfaceData. */
    protected void drawnOn() {
        layer.damage();
    }

    @Override
    public SurfaceData getReplacement() {
        return layer.raster();
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return Screen.CONFIGURATION;
    }
}
