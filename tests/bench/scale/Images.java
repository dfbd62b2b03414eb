package scale;

import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.Toolkit;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.ConvolveOp;
import java.awt.image.DataBufferInt;
import java.awt.image.FilteredImageSource;
import java.awt.image.Kernel;
import java.awt.image.MemoryImageSource;
import java.awt.image.PixelGrabber;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import javax.swing.GrayFilter;

/** The size is in thousands of pixels, so that 12,000 is an image of 4,000 by 3,000. */
final class Images {
    private Images() {}

    private static BufferedImage picture(int size) {
        int height = (int) Math.sqrt(size * 750.0);
        BufferedImage image = new BufferedImage(height * 4 / 3, height, BufferedImage.TYPE_INT_RGB);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        for (int y = 0, next = 0; y < height; y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                pixels[next++] = (x / 3 & 0xff) << 16 | (y / 2 & 0xff) << 8 | x * y >> 9 & 0xff;
            }
        }
        return Job.given(image);
    }

    private static long sample(BufferedImage image) {
        return image.getRGB(image.getWidth() / 2, image.getHeight() / 3);
    }

    private static long grab(Image image) throws InterruptedException {
        PixelGrabber grabber = new PixelGrabber(image, 0, 0, -1, -1, true);
        grabber.grabPixels();
        return Arrays.hashCode((int[]) grabber.getPixels());
    }

    /** Writes it, and reads it with ImageIO and with the toolkit. */
    private static long code(int size, String format) throws IOException, InterruptedException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(picture(size), format, file);
        return sample(ImageIO.read(new ByteArrayInputStream(file.toByteArray())))
                + grab(Toolkit.getDefaultToolkit().createImage(file.toByteArray()));
    }

    static long png(int size) throws IOException, InterruptedException {
        return code(size, "png");
    }

    static long jpeg(int size) throws IOException, InterruptedException {
        return code(size, "jpeg");
    }

    static long gif(int size) throws IOException, InterruptedException {
        return code(size, "gif");
    }

    static long scale(int size) throws InterruptedException {
        BufferedImage image = picture(size);
        BufferedImage half = new BufferedImage(image.getWidth() / 2, image.getHeight() / 2, image.getType());
        Graphics2D graphics = half.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
        graphics.drawImage(image, 0, 0, half.getWidth(), half.getHeight(), null);
        return sample(half) + grab(image.getScaledInstance(400, 300, Image.SCALE_SMOOTH));
    }

    static long rotate(int size) {
        AffineTransform turn = AffineTransform.getRotateInstance(0.1);
        return sample(new AffineTransformOp(turn, AffineTransformOp.TYPE_BILINEAR).filter(picture(size), null));
    }

    static long blur(int size) {
        float[] weights = new float[9];
        Arrays.fill(weights, 1 / 9f);
        return sample(new ConvolveOp(new Kernel(3, 3, weights)).filter(picture(size), null));
    }

    static long invert(int size) {
        BufferedImage image = picture(size);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                image.setRGB(x, y, ~image.getRGB(x, y));
            }
        }
        return sample(image);
    }

    static long filter(int size) throws InterruptedException {
        BufferedImage image = picture(size);
        int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        var source = new MemoryImageSource(image.getWidth(), image.getHeight(), pixels, 0, image.getWidth());
        return grab(Toolkit.getDefaultToolkit().createImage(new FilteredImageSource(source, new GrayFilter(true, 50))));
    }
}
