package rebrew.java2d;

import static rebrew.java2d.PixelFormat.BYTE_BGR;
import static rebrew.java2d.PixelFormat.BYTE_GRAY;
import static rebrew.java2d.PixelFormat.INT_ARGB;
import static rebrew.java2d.PixelFormat.INT_ARGB_BITMASK;
import static rebrew.java2d.PixelFormat.INT_BGR;
import static rebrew.java2d.PixelFormat.INT_RGB;
import static rebrew.java2d.PixelFormat.SHORT_4444;
import static rebrew.java2d.PixelFormat.SHORT_555X;
import static rebrew.java2d.PixelFormat.SHORT_GRAY;

import jdk.internal.misc.Unsafe;
import sun.awt.SunHints;
import sun.java2d.loops.Blit;
import sun.java2d.loops.BlitBg;
import sun.java2d.loops.CompositeType;
import sun.java2d.loops.DrawGlyphList;
import sun.java2d.loops.DrawGlyphListAA;
import sun.java2d.loops.DrawLine;
import sun.java2d.loops.DrawParallelogram;
import sun.java2d.loops.DrawPath;
import sun.java2d.loops.DrawPolygons;
import sun.java2d.loops.DrawRect;
import sun.java2d.loops.FillParallelogram;
import sun.java2d.loops.FillPath;
import sun.java2d.loops.FillRect;
import sun.java2d.loops.FillSpans;
import sun.java2d.loops.GraphicsPrimitive;
import sun.java2d.loops.MaskBlit;
import sun.java2d.loops.MaskFill;
import sun.java2d.loops.ScaledBlit;
import sun.java2d.loops.SurfaceType;
import sun.java2d.loops.TransformHelper;

/**
 * Decides which of Java2D's primitives are native. The loops themselves take any formats, but where the JDK has no
 * loop it takes another route, which may round differently; so the same requests are declined here.
 */
public final class NativeLoops {
    // A primitive's "native pointer": one more than its Transfer::Mode in graphics/blit.h.
    private static final long COPY = 1;
    private static final long COPY_OPAQUE = 2;
    private static final long XOR = 3;

    private NativeLoops() {}

    /**
     * The primitives' classes register themselves under the lock that {@link #find} is called with, so they are
     * initialised first. SunGraphics2D also counts on this for the hints' values.
     */
    public static void initializeClasses() {
        Class<?>[] classes = {Blit.class, BlitBg.class, MaskBlit.class, MaskFill.class, FillRect.class,
                DrawGlyphList.class, DrawGlyphListAA.class, SunHints.class};
        for (Class<?> type : classes) {
            Unsafe.getUnsafe().ensureClassInitialized(type);
        }
    }

    /** The native primitive of that kind for these operands, or null. */
    public static GraphicsPrimitive find(int kind, SurfaceType source, CompositeType composite, SurfaceType target) {
        PixelFormat to = PixelFormat.of(target);
        if (to == null) {
            return null;
        }
        if (source == SurfaceType.AnyColor || source == SurfaceType.OpaqueColor) {
            return findForColor(kind, source, composite, target, to);
        }
        PixelFormat from = PixelFormat.of(source);
        if (from == null || !from.hasKnownColors() || !to.hasKnownColors()) {
            return null;
        }
        boolean replaces = composite.isDerivedFrom(CompositeType.SrcNoEa);
        boolean masks = from.isBitmask() && composite.isDerivedFrom(CompositeType.SrcOverNoEa);
        if (kind == Blit.primTypeID) {
            if (composite.isDerivedFrom(CompositeType.Xor)) {
                boolean flips = from == INT_ARGB || (from == to && isPlain(from));
                return flips ? new Blit(XOR, source, composite, target) : null;
            }
            if (replaces && converts(from, to)) {
                return new Blit(COPY, source, composite, target);
            }
            return masks ? new Blit(COPY_OPAQUE, source, composite, target) : null;
        }
        if (kind == MaskBlit.primTypeID && composite.isDerivedFrom(CompositeType.AnyAlpha)) {
            return new MaskBlit(COPY, source, composite, target);
        }
        if (kind == BlitBg.primTypeID && replaces && from.isBitmask() && !to.isPacked()) {
            return new BlitBg(COPY, source, composite, target);
        }
        if (kind == ScaledBlit.primTypeID && !to.isPacked() && to != SHORT_4444) {
            if (replaces && stretches(from, to)) {
                return new ScaledBlit(COPY, source, composite, target);
            }
            return masks ? new ScaledBlit(COPY_OPAQUE, source, composite, target) : null;
        }
        if (kind == TransformHelper.primTypeID && !from.isPacked()) {
            return new TransformHelper(COPY, source, composite, target);
        }
        return null;
    }

    private static GraphicsPrimitive findForColor(
            int kind, SurfaceType source, CompositeType composite, SurfaceType target, PixelFormat to) {
        if (kind == MaskFill.primTypeID) {
            boolean blends = to.hasKnownColors() && to != SHORT_555X && to != SHORT_4444;
            return blends && composite.isDerivedFrom(CompositeType.AnyAlpha)
                    ? new MaskFill(COPY, source, composite, target)
                    : null;
        }
        long mode = composite.isDerivedFrom(CompositeType.Xor) ? XOR : COPY;
        if (mode == COPY && !composite.isDerivedFrom(CompositeType.SrcNoEa)) {
            return null;
        }
        boolean parallelograms = mode == COPY && !to.isPacked();
        if (kind == FillRect.primTypeID) {
            return new FillRect(mode, source, composite, target);
        } else if (kind == DrawLine.primTypeID) {
            return new DrawLine(mode, source, composite, target);
        } else if (kind == DrawRect.primTypeID) {
            return new DrawRect(mode, source, composite, target);
        } else if (kind == DrawPolygons.primTypeID) {
            return new DrawPolygons(mode, source, composite, target);
        } else if (kind == DrawPath.primTypeID) {
            return new DrawPath(mode, source, composite, target);
        } else if (kind == FillPath.primTypeID) {
            return new FillPath(mode, source, composite, target);
        } else if (kind == FillSpans.primTypeID) {
            return new FillSpans(mode, source, composite, target);
        } else if (kind == FillParallelogram.primTypeID && parallelograms) {
            return new FillParallelogram(mode, source, composite, target);
        } else if (kind == DrawParallelogram.primTypeID && parallelograms) {
            return new DrawParallelogram(mode, source, composite, target);
        } else if (kind == DrawGlyphList.primTypeID) {
            return new DrawGlyphList(mode, source, composite, target);
        } else if (kind == DrawGlyphListAA.primTypeID && (mode == XOR || to.hasKnownColors())) {
            return new DrawGlyphListAA(mode, source, composite, target);
        }
        return null;
    }

    /** Whether a sample is a colour by itself, with no translucency. */
    private static boolean isPlain(PixelFormat format) {
        return format == INT_ARGB_BITMASK || !(format.isIndexed() || format.hasAlphaChannel());
    }

    /** Whether the JDK converts directly. Otherwise it blends, which rounds translucent colours. */
    private static boolean converts(PixelFormat from, PixelFormat to) {
        return from == to || to == INT_ARGB || from == INT_ARGB || from.isByteIndexed()
                || (isPlain(from) && !(from == INT_ARGB_BITMASK && to.hasAlphaChannel()));
    }

    /** Whether the JDK has a loop that only scales. Otherwise it transforms, which samples slightly differently. */
    private static boolean stretches(PixelFormat from, PixelFormat to) {
        if (from.isPacked() || from == SHORT_4444) {
            return false;
        }
        if (from == INT_ARGB_BITMASK) {
            return from == to || !to.hasAlphaChannel();
        }
        if (from == to || from == INT_ARGB || from.isByteIndexed() || to == INT_ARGB) {
            return true;
        }
        if (from == INT_RGB || from == BYTE_BGR || from == BYTE_GRAY) {
            return to != INT_ARGB_BITMASK;
        }
        return from == SHORT_GRAY ? to == BYTE_GRAY : to == INT_RGB && (from == INT_BGR || from.isIndexed());
    }
}
