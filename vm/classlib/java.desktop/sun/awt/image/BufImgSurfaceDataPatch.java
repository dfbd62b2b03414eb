package sun.awt.image;

import java.awt.image.IndexColorModel;
import rebrew.java2d.Pixels;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.java2d.SunGraphics2D;
import sun.java2d.SurfaceData;
import sun.java2d.SurfaceDataPixelsPatch;
import sun.java2d.loops.Blit;
import sun.java2d.loops.CompositeType;
import sun.java2d.loops.SurfaceType;
import sun.java2d.pipe.Region;

@Patch(BufImgSurfaceData.class)
final class BufImgSurfaceDataPatch {
    @Alias native SurfaceType getSurfaceType();

    @Replace
    void initRaster(Object array, int offset, int bitOffset, int width, int height, int pixelStride, int stride,
            IndexColorModel colors) {
        ((SurfaceDataPixelsPatch) (Object) this).pixels =
                new Pixels(getSurfaceType(), array, offset, bitOffset, width, height, stride, colors);
    }

    /** Java2D moves an area to the right in strips as narrow as the move. Our blit takes overlapping rows whole. */
    public boolean copyArea(SunGraphics2D graphics, int x, int y, int width, int height, int dx, int dy) {
        SurfaceData self = (SurfaceData) (Object) this;
        SurfaceType type = getSurfaceType();
        Region clip = graphics.getCompClip();
        if (dy != 0 || dx <= 0 || x > Integer.MAX_VALUE - dx || type != SurfaceType.IntRgb || !clip.isRectangular()
                || graphics.imageComp != CompositeType.SrcOverNoEa) {
            return false;
        }
        Blit.getFromCache(type, CompositeType.SrcNoEa, type)
                .Blit(self, self, graphics.composite, clip, x, y, x + dx, y, width, height);
        return true;
    }
}
