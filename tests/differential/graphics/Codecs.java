// options: -Djava.awt.headless=true
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ImageConsumer;
import java.awt.image.ImageProducer;
import java.awt.image.IndexColorModel;
import java.awt.image.MemoryImageSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Hashtable;
import java.util.Random;
import java.util.concurrent.Semaphore;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;

/** Writes images with ImageIO, and reads them back with it and with the Toolkit, whole and cut short. */
public class Codecs {
    public static void main(String[] args) throws Exception {
        // The Toolkit prints the stack trace of a file that it cannot read.
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        ImageIO.setUseCache(false);
        for (String format : new String[] {"jpeg", "gif", "png"}) {
            int[] types = format.equals("gif")
                    ? new int[] {BufferedImage.TYPE_BYTE_INDEXED, BufferedImage.TYPE_BYTE_BINARY}
                    : new int[] {BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_BYTE_GRAY};
            for (int type : types) {
                for (int mode : new int[] {ImageWriteParam.MODE_DISABLED, ImageWriteParam.MODE_DEFAULT}) {
                    byte[] file = write(format, mode, picture(type, 1));
                    System.out.println(
                            format + " " + type + " " + mode + ": " + file.length + " " + Arrays.hashCode(file));
                    System.out.println("  ImageIO " + hash(ImageIO.read(new ByteArrayInputStream(file))));
                    System.out.println("  Toolkit " + produce(file));
                    if (!format.equals("jpeg") || mode == ImageWriteParam.MODE_DISABLED) {
                        System.out.println("  cut " + produce(Arrays.copyOf(file, file.length - file.length / 5)));
                    }
                    System.out.println("  header only " + produce(Arrays.copyOf(file, 12)));
                }
            }
        }
        byte[] frames = write(
                "gif", 0, picture(BufferedImage.TYPE_BYTE_INDEXED, 1), picture(BufferedImage.TYPE_BYTE_INDEXED, 2));
        System.out.println("frames " + produce(frames));
        readParts();
        changePalette();
    }

    static void readParts() throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
        byte[] file = write("jpeg", 0, picture(BufferedImage.TYPE_INT_RGB, 1), picture(BufferedImage.TYPE_INT_RGB, 2));
        reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(file)));
        ImageReadParam part = reader.getDefaultReadParam();
        part.setSourceRegion(new Rectangle(3, 5, 40, 20));
        part.setSourceSubsampling(3, 2, 1, 0);
        System.out.println(
                "sequence " + reader.getNumImages(true) + " " + reader.getWidth(1) + " " + hash(reader.read(1, part)));
        System.out.println("raw " + Arrays.hashCode(reader.readRaster(0, null).getPixels(0, 0, 9, 9, (int[]) null)));
        reader.setInput(ImageIO.createImageInputStream(new ByteArrayInputStream(new byte[] {1, 2, 3})));
        try {
            reader.read(0);
        } catch (IOException e) {
            System.out.println(e);
        }
    }

    static void changePalette() {
        Random random = new Random(3);
        byte[] indexes = new byte[20 * 10];
        byte[] palette = new byte[3 * 256];
        random.nextBytes(indexes);
        random.nextBytes(palette);
        MemoryImageSource source =
                new MemoryImageSource(20, 10, new IndexColorModel(8, 256, palette, 0, false), indexes, 0, 20);
        source.setAnimated(true);
        Image image = Toolkit.getDefaultToolkit().createImage(source);
        BufferedImage screen = new BufferedImage(20, 10, BufferedImage.TYPE_INT_RGB);
        for (int frame = 0; frame < 3; frame++) {
            screen.createGraphics().drawImage(image, 0, 0, (ignored, flags, x, y, width, height) -> true);
            System.out.println("palette " + hash(screen));
            random.nextBytes(palette);
            source.newPixels(indexes, new IndexColorModel(8, 256, palette, 0, false), 0, 20);
        }
    }

    static BufferedImage picture(int type, int seed) {
        BufferedImage image = new BufferedImage(61, 45, type);
        Graphics2D g = image.createGraphics();
        Random random = new Random(seed);
        g.setPaint(new GradientPaint(0, 0, Color.RED, 60, 40, Color.CYAN));
        g.fillRect(0, 0, 61, 45);
        for (int count = 0; count < 30; count++) {
            g.setColor(new Color(random.nextInt()));
            g.fillOval(random.nextInt(50), random.nextInt(40), random.nextInt(30), random.nextInt(30));
        }
        return image;
    }

    static byte[] write(String format, int progressiveMode, BufferedImage... images) throws IOException {
        ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
        ImageWriteParam options = writer.getDefaultWriteParam();
        options.setProgressiveMode(progressiveMode);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream output = ImageIO.createImageOutputStream(bytes)) {
            writer.setOutput(output);
            if (images.length == 1) {
                writer.write(null, new IIOImage(images[0], null, null), options);
            } else {
                writer.prepareWriteSequence(null);
                for (BufferedImage image : images) {
                    writer.writeToSequence(new IIOImage(image, null, null), options);
                }
                writer.endWriteSequence();
            }
        }
        return bytes.toByteArray();
    }

    static int hash(BufferedImage image) {
        return Arrays.hashCode(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()));
    }

    /** The status and the pixels' hash at the end of each frame. */
    static String produce(byte[] file) {
        ImageProducer producer = Toolkit.getDefaultToolkit().createImage(file).getSource();
        Recorder recorder = new Recorder();
        producer.startProduction(recorder);
        recorder.done.acquireUninterruptibly();
        return recorder.log.toString();
    }

    static final class Recorder implements ImageConsumer {
        final Semaphore done = new Semaphore(0);
        final StringBuffer log = new StringBuffer();
        int[] colors = {};
        int stride;

        @Override
        public void setDimensions(int width, int height) {
            colors = new int[width * height];
            stride = width;
        }

        @Override
        public void setPixels(
                int x, int y, int width, int height, ColorModel model, byte[] pixels, int offset, int scan) {
            for (int index = 0; index < width * height; index++) {
                int pixel = pixels[offset + index / width * scan + index % width] & 0xff;
                colors[(y + index / width) * stride + x + index % width] = model.getRGB(pixel);
            }
        }

        @Override
        public void setPixels(
                int x, int y, int width, int height, ColorModel model, int[] pixels, int offset, int scan) {
            for (int index = 0; index < width * height; index++) {
                int pixel = pixels[offset + index / width * scan + index % width];
                colors[(y + index / width) * stride + x + index % width] = model.getRGB(pixel);
            }
        }

        @Override
        public void imageComplete(int status) {
            if (done.availablePermits() == 0) {
                log.append(status).append(':').append(Arrays.hashCode(colors)).append(' ');
            }
            if (status != SINGLEFRAMEDONE) {
                done.release(2);
            }
        }

        @Override
        public void setProperties(Hashtable<?, ?> properties) {}

        @Override
        public void setColorModel(ColorModel model) {}

        @Override
        public void setHints(int hints) {}
    }
}
