import java.applet.Applet;
import java.awt.Cursor;
import java.awt.Graphics;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;

/** The Mandelbrot set, drawn coarsely and then finely by a thread that each click replaces. */
public class Mandelbrot extends Applet {
    private static final int[] COLORS =
            Palette.through(1024, 0x0b1020, 0x1c4e9c, 0xeaf6ff, 0xf6a93b, 0x7a1f12, 0x0b1020);
    private static final double HOME_SPAN = 3.2;

    private double centerX = -0.65;
    private double centerY;
    private double span = HOME_SPAN;
    private volatile BufferedImage picture;
    private volatile Thread renderer;

    @Override
    public void init() {
        setCursor(Cursor.getPredefinedCursor(Cursor.CROSSHAIR_CURSOR));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                centerX += (click.getX() - getWidth() / 2) * span / getWidth();
                centerY += (click.getY() - getHeight() / 2) * span / getWidth();
                boolean outwards = click.isShiftDown() || click.getButton() != MouseEvent.BUTTON1;
                span = outwards ? Math.min(HOME_SPAN, span * 3) : Math.max(1e-12, span / 3);
                start();
            }
        });
    }

    @Override
    public void start() {
        BufferedImage image =
                new BufferedImage(Math.max(1, getWidth()), Math.max(1, getHeight()), BufferedImage.TYPE_INT_RGB);
        double step = span / image.getWidth();
        double left = centerX - step * image.getWidth() / 2;
        double top = centerY - step * image.getHeight() / 2;
        int limit = 200 + (int) (120 * Math.log(HOME_SPAN / span));
        picture = image;
        renderer = new Thread(() -> {
            render(image, left, top, step, limit, 8);
            render(image, left, top, step, limit, 1);
        });
        renderer.start();
    }

    @Override
    public void stop() {
        renderer = null;
    }

    private void render(BufferedImage image, double left, double top, double step, int limit, int block) {
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        int width = image.getWidth();
        for (int y = 0; y < image.getHeight() && renderer == Thread.currentThread(); y++) {
            for (int x = 0; x < width; x++) {
                boolean isSample = x % block == 0 && y % block == 0;
                pixels[y * width + x] = isSample ? colorAt(left + x * step, top + y * step, limit)
                                                 : pixels[(y - y % block) * width + x - x % block];
            }
            if (block == 1 && y % 16 == 0) {
                repaint();
            }
        }
        repaint();
    }

    private static int colorAt(double real, double imaginary, int limit) {
        double x = 0;
        double y = 0;
        for (int count = 0; count < limit; count++) {
            double squared = x * x + y * y;
            if (squared > 256) {
                double smooth = count + 1 - Math.log(Math.log(squared) / 2) / Math.log(2);
                return COLORS[(int) (Math.sqrt(Math.max(0, smooth - 1)) * 110) % COLORS.length];
            }
            double nextX = x * x - y * y + real;
            y = 2 * x * y + imaginary;
            x = nextX;
        }
        return 0x05070f;
    }

    @Override
    public void update(Graphics graphics) {
        paint(graphics);
    }

    @Override
    public void paint(Graphics graphics) {
        if (picture == null || picture.getWidth() != getWidth()) {
            start();
        }
        graphics.drawImage(picture, 0, 0, null);
    }
}
