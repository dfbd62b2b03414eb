package rebrew.awt;

import java.awt.Component;
import java.awt.Image;
import java.awt.Transparency;
import java.awt.image.ColorModel;
import java.nio.charset.StandardCharsets;
import java.util.List;
import sun.awt.image.BufImgVolatileSurfaceManager;
import sun.awt.image.OffScreenImage;
import sun.awt.image.SunVolatileImage;
import sun.awt.image.VolatileSurfaceManager;
import sun.java2d.SurfaceData;

/**
 * The images that components draw into. Most applets draw everything into one, so on a dense screen it has the screen's
 * scale too, unless some class of theirs could read its pixels or take it for a BufferedImage.
 */
public final class Offscreens {
    private static final List<String> NAMES_OF_READERS =
            List.of("image/BufferedImage", "image/RenderedImage", "image/PixelGrabber", "image/ImageProducer");

    private static volatile boolean mayBeSharp;

    private Offscreens() {}

    /** The caller promises to pass every class of the program to noteClass. */
    public static void allowSharpImages() {
        mayBeSharp = true;
    }

    public static void noteClass(byte[] classFile) {
        if (mayBeSharp && Screen.scale() != 1) {
            String text = new String(classFile, StandardCharsets.ISO_8859_1);
            for (String name : NAMES_OF_READERS) {
                mayBeSharp &= !text.contains(name);
            }
        }
    }

    static Image create(Component owner, int width, int height) {
        if (mayBeSharp && Screen.scale() != 1) {
            return new SharpImage(owner, width, height);
        }
        ColorModel model = Screen.CONFIGURATION.getColorModel();
        return new OffScreenImage(owner, model, model.createCompatibleWritableRaster(width, height), false);
    }

    /** There is no video memory, so a volatile image is never lost. */
    public static VolatileSurfaceManager managerFor(SunVolatileImage image, Object context) {
        return new BufImgVolatileSurfaceManager(image, context) {
            @Override
            protected SurfaceData getBackupSurface() {
                if (sdBackup == null && image.getTransparency() == Transparency.OPAQUE && Screen.scale() != 1) {
                    sdBackup = new ScreenRaster(image.getBackupImage(Screen.scale(), Screen.scale()));
                }
                return super.getBackupSurface();
            }
        };
    }

    private static final class SharpImage extends SunVolatileImage {
        SharpImage(Component owner, int width, int height) {
            super(owner, width, height);
        }

        /** An off-screen image keeps its pixels. */
        @Override
        public void flush() {}
    }
}
