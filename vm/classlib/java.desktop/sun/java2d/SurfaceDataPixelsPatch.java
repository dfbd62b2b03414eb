package sun.java2d;

import java.awt.image.IndexColorModel;
import rebrew.java2d.Pixels;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** A surface describes its pixels in the heap, so that it needs no disposing. */
@Patch(SurfaceData.class)
public final class SurfaceDataPixelsPatch {
    public Pixels pixels;

    @Replace
    static boolean isOpaqueGray(IndexColorModel colors) {
        for (int index = 0; index < colors.getMapSize(); index++) {
            int color = colors.getRGB(index);
            if (color != (0xff000000 | (color & 0xff) * 0x010101)) {
                return false;
            }
        }
        return true;
    }
}
