package sun.awt.image;

import java.awt.image.IndexColorModel;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Takes indexed pixels whose palette is not the image's own. */
@Patch(ImageRepresentation.class)
final class ImageRepresentationPatch {
    @Replace
    boolean setICMpixels(int x, int y, int width, int height, int[] palette, byte[] indexes, int offset, int stride,
            IntegerComponentRaster raster) {
        int[] colors = raster.getDataStorage();
        for (int row = 0; row < height; row++) {
            int from = offset + row * stride;
            int to = raster.getDataOffset(0) + (y + row) * raster.getScanlineStride() + x;
            for (int column = 0; column < width; column++) {
                colors[to + column] = palette[indexes[from + column] & 0xff];
            }
        }
        return true;
    }

    /** Palettes are never merged. The caller then turns the image into direct colour, which holds any of them. */
    @Replace
    boolean setDiffICM(int x, int y, int width, int height, int[] palette, int transparentIndex, int paletteSize,
            IndexColorModel colors, byte[] indexes, int offset, int stride, ByteComponentRaster raster,
            int rasterOffset) {
        return false;
    }
}
