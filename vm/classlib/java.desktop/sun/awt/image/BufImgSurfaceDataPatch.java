package sun.awt.image;

import java.awt.image.IndexColorModel;
import rebrew.java2d.Pixels;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.java2d.SurfaceDataPixelsPatch;
import sun.java2d.loops.SurfaceType;

@Patch(BufImgSurfaceData.class)
final class BufImgSurfaceDataPatch {
    @Alias native SurfaceType getSurfaceType();

    @Replace
    void initRaster(Object array, int offset, int bitOffset, int width, int height, int pixelStride, int stride,
            IndexColorModel colors) {
        ((SurfaceDataPixelsPatch) (Object) this).pixels =
                new Pixels(getSurfaceType(), array, offset, bitOffset, width, height, stride, colors);
    }
}
