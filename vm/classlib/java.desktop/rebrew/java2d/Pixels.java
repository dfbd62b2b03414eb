package rebrew.java2d;

import java.awt.image.IndexColorModel;
import java.awt.image.RasterFormatException;
import sun.java2d.SurfaceData;
import sun.java2d.SurfaceDataPixelsPatch;
import sun.java2d.loops.SurfaceType;

/** Where a surface's pixels lie in an array. The native loops trust these fields, so the constructor checks them. */
public final class Pixels {
    private final Object array;
    private final int format;
    // Both in bytes.
    private final int offset;
    private final int stride;
    private final int bitOffset;
    private final int width;
    private final int height;
    private final int[] palette;
    private final int paletteSize;
    // Built by the first loop that stores colours.
    private byte[] inversePalette;
    // The left, top, right and bottom of what has been drawn.
    private final int[] damage = new int[4];

    public Pixels(SurfaceType type, Object array, int offset, int bitOffset, int width, int height, int stride,
            IndexColorModel colors) {
        PixelFormat layout = PixelFormat.of(type);
        long end = offset + (height - 1L) * stride + (bitOffset + (long) width * layout.bits + 7) / 8;
        if ((offset | bitOffset | width | height | stride) < 0 || end > sizeInBytes(array)) {
            throw new RasterFormatException("The raster does not fit in its array");
        }
        this.array = array;
        this.format = layout.ordinal();
        this.offset = offset;
        this.bitOffset = bitOffset;
        this.width = width;
        this.height = height;
        this.stride = stride;
        if (layout.isIndexed()) {
            paletteSize = colors.getMapSize();
            palette = new int[Math.max(paletteSize, layout.bits > 8 ? 4096 : 256)];
            colors.getRGBs(palette);
        } else {
            paletteSize = 0;
            palette = null;
        }
    }

    /** Null for a surface that the native loops cannot reach. */
    public static Pixels of(SurfaceData surface) {
        return ((SurfaceDataPixelsPatch) (Object) surface).pixels;
    }

    /** Stores the left, top, right and bottom of all that was drawn since the last call; false if nothing was. */
    public boolean takeDamage(int[] box) {
        return moveDamage(damage, box);
    }

    // One native call, so that no thread draws between the reading and the clearing.
    private static native boolean moveDamage(int[] from, int[] to);

    private static long sizeInBytes(Object array) {
        if (array instanceof int[] ints) {
            return 4L * ints.length;
        }
        return array instanceof short[] shorts ? 2L * shorts.length : ((byte[]) array).length;
    }
}
