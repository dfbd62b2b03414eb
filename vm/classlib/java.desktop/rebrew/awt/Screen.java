package rebrew.awt;

import java.awt.Dimension;
import java.awt.GraphicsConfiguration;
import java.awt.GraphicsDevice;
import java.awt.Rectangle;
import java.awt.Transparency;
import java.awt.geom.AffineTransform;
import java.awt.image.ColorModel;
import java.awt.image.DirectColorModel;
import rebrew.page.Page;
import sun.java2d.pipe.Region;
import sun.security.action.GetPropertyAction;

/** The viewport, in CSS pixels. Screen coordinates are the browser's client coordinates. */
public final class Screen extends GraphicsConfiguration {
    public static final Screen CONFIGURATION = new Screen();

    private static final ColorModel OPAQUE_MODEL = new DirectColorModel(24, 0xff0000, 0xff00, 0xff);
    /** The page sends the scale in thousandths. */
    private static final double SCALE_UNIT = 1000;
    private static volatile Dimension size = new Dimension(1024, 768);
    private static volatile double scale = 1;

    private final GraphicsDevice device = new GraphicsDevice() {
        @Override
        public int getType() {
            return TYPE_RASTER_SCREEN;
        }

        @Override
        public String getIDstring() {
            return "page";
        }

        @Override
        public GraphicsConfiguration[] getConfigurations() {
            return new GraphicsConfiguration[] {Screen.this};
        }

        @Override
        public GraphicsConfiguration getDefaultConfiguration() {
            return Screen.this;
        }
    };

    static {
        String[] given = GetPropertyAction.privilegedGetProperty("rebrew.screen", "").split(" ");
        if (given.length == 3) {
            size = new Dimension(Integer.parseInt(given[0]), Integer.parseInt(given[1]));
            scale = Integer.parseInt(given[2]) / SCALE_UNIT;
        }
    }

    private Screen() {}

    static void listen() {
        Page.on("screen", message -> {
            size = new Dimension(message.nextNumber(), message.nextNumber());
            scale = message.nextNumber() / SCALE_UNIT;
        });
    }

    /** Raster pixels for each CSS pixel. The page sets it before the first window and then keeps it. */
    static double scale() {
        return scale;
    }

    /** Rounds as Java2D does for the edge of a filled rectangle or a clip. */
    static int toRaster(int length) {
        return Region.clipRound(length * scale);
    }

    @Override
    public GraphicsDevice getDevice() {
        return device;
    }

    @Override
    public ColorModel getColorModel() {
        return OPAQUE_MODEL;
    }

    @Override
    public ColorModel getColorModel(int transparency) {
        return switch (transparency) {
            case Transparency.OPAQUE -> OPAQUE_MODEL;
            case Transparency.BITMASK -> new DirectColorModel(25, 0xff0000, 0xff00, 0xff, 0x1000000);
            case Transparency.TRANSLUCENT -> ColorModel.getRGBdefault();
            default -> null;
        };
    }

    @Override
    public AffineTransform getDefaultTransform() {
        return AffineTransform.getScaleInstance(scale, scale);
    }

    @Override
    public AffineTransform getNormalizingTransform() {
        return new AffineTransform();
    }

    @Override
    public Rectangle getBounds() {
        return new Rectangle(size);
    }
}
