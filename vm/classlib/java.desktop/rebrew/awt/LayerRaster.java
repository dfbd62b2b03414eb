package rebrew.awt;

import java.awt.image.BufferedImage;
import sun.java2d.SurfaceData;

/** The pixels of a layer at one size. A resize invalidates it, and Java2D then asks for its replacement. */
final class LayerRaster extends ScreenRaster {
    private final Layer layer;

    LayerRaster(Layer layer, BufferedImage image) {
        super(image);
        this.layer = layer;
    }

    /** Overrides the hook that SurfaceDataDamagePatch adds to SurfaceData. */
    protected void drawnOn() {
        Presenter.noteDrawing();
        layer.damage();
    }

    @Override
    public SurfaceData getReplacement() {
        return layer.raster();
    }
}
