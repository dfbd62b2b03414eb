package rebrew.java2d;

import sun.java2d.loops.SurfaceType;

/** The layouts that the native loops understand, in the order of Format in graphics/surface.h. */
enum PixelFormat {
    INT_RGB(SurfaceType.IntRgb, 32),
    INT_ARGB(SurfaceType.IntArgb, 32),
    INT_ARGB_PRE(SurfaceType.IntArgbPre, 32),
    INT_BGR(SurfaceType.IntBgr, 32),
    INT_RGBX(SurfaceType.IntRgbx, 32),
    INT_ARGB_BITMASK(SurfaceType.IntArgbBm, 32),
    INT_OTHER(SurfaceType.AnyInt, 32),
    BYTE_ABGR(SurfaceType.FourByteAbgr, 32),
    BYTE_ABGR_PRE(SurfaceType.FourByteAbgrPre, 32),
    BYTE_BGR(SurfaceType.ThreeByteBgr, 24),
    SHORT_565(SurfaceType.Ushort565Rgb, 16),
    SHORT_555(SurfaceType.Ushort555Rgb, 16),
    SHORT_555X(SurfaceType.Ushort555Rgbx, 16),
    SHORT_4444(SurfaceType.Ushort4444Argb, 16),
    SHORT_GRAY(SurfaceType.UshortGray, 16),
    SHORT_INDEXED(SurfaceType.UshortIndexed, 16),
    SHORT_INDEXED_GRAY(SurfaceType.Index12Gray, 16),
    SHORT_OTHER(SurfaceType.AnyShort, 16),
    BYTE_GRAY(SurfaceType.ByteGray, 8),
    BYTE_INDEXED(SurfaceType.ByteIndexed, 8),
    BYTE_INDEXED_BITMASK(SurfaceType.ByteIndexedBm, 8),
    BYTE_INDEXED_GRAY(SurfaceType.Index8Gray, 8),
    PACKED_4(SurfaceType.ByteBinary4Bit, 4),
    PACKED_2(SurfaceType.ByteBinary2Bit, 2),
    PACKED_1(SurfaceType.ByteBinary1Bit, 1);

    private static final PixelFormat[] ALL = values();

    private final SurfaceType type;
    final int bits;

    PixelFormat(SurfaceType type, int bits) {
        this.type = type;
        this.bits = bits;
    }

    /** The most specific format of that type, or null if only Java can reach its pixels. */
    static PixelFormat of(SurfaceType type) {
        for (SurfaceType ancestor = type; ancestor != null; ancestor = ancestor.getSuperType()) {
            for (PixelFormat format : ALL) {
                if (format.type == ancestor) {
                    return format;
                }
            }
        }
        return null;
    }

    /** Whether the loops know what colour a sample is, and not only how large. */
    boolean hasKnownColors() {
        return this != INT_OTHER && this != SHORT_OTHER;
    }

    boolean isPacked() {
        return bits < 8;
    }

    boolean isByteIndexed() {
        return this == BYTE_INDEXED || this == BYTE_INDEXED_BITMASK || this == BYTE_INDEXED_GRAY;
    }

    boolean isIndexed() {
        return isByteIndexed() || isPacked() || this == SHORT_INDEXED || this == SHORT_INDEXED_GRAY;
    }

    /** Whether each pixel is opaque or fully transparent, and may be either. */
    boolean isBitmask() {
        return this == INT_ARGB_BITMASK || this == BYTE_INDEXED_BITMASK || this == BYTE_INDEXED_GRAY;
    }

    boolean hasAlphaChannel() {
        return this == INT_ARGB || this == INT_ARGB_PRE || this == INT_ARGB_BITMASK || this == BYTE_ABGR
                || this == BYTE_ABGR_PRE || this == SHORT_4444;
    }
}
