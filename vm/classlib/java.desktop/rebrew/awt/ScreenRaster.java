package rebrew.awt;

import java.awt.GraphicsConfiguration;
import java.awt.image.BufferedImage;
import sun.awt.SunHints;
import sun.awt.image.BufImgSurfaceData;
import sun.awt.image.IntegerComponentRaster;
import sun.java2d.SunGraphics2D;
import sun.java2d.loops.SurfaceType;

/** Opaque pixels at the screen's scale, for a component or for an image that will be shown on one. */
class ScreenRaster extends BufImgSurfaceData {
    final int[] pixels;
    final int width;
    final int height;

    ScreenRaster(BufferedImage image) {
        super(image.getRaster().getDataBuffer(), image, SurfaceType.IntRgb, Screen.scale(), Screen.scale());
        pixels = ((IntegerComponentRaster) image.getRaster()).getDataStorage();
        width = image.getWidth();
        height = image.getHeight();
        initRaster(pixels, 0, 0, width, height, Integer.BYTES, width * Integer.BYTES, null);
        initSolidLoops();
    }

    @Override
    public void validatePipe(SunGraphics2D graphics) {
        super.validatePipe(graphics);
        if (getDefaultScaleX() != 1 && graphics.antialiasHint != SunHints.INTVAL_ANTIALIAS_ON) {
            graphics.drawpipe = new GridOutlines(graphics.drawpipe);
        }
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        return Screen.CONFIGURATION;
    }
}
