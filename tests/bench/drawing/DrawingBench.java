package drawing;

import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.TexturePaint;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.ConvolveOp;
import java.awt.image.IndexColorModel;
import java.awt.image.Kernel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;

/**
 * Draws each kind of figure into an 800 by 600 image for a time. Prints its name, a checksum of the pixels, and the
 * median nanoseconds of the later half of its rounds. Arguments: the milliseconds for each, and parts of names.
 */
public final class DrawingBench {
    private interface Figure {
        void draw(Graphics2D g) throws IOException;
    }

    private record Case(String name, int count, Figure setUp, Figure figure) {}

    private static final int WIDTH = 800;
    private static final int HEIGHT = 600;
    private static final int MINIMUM_ROUNDS = 3;
    private static final Figure PLAIN = g -> {};
    private static final Figure SMOOTH =
            g -> g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);

    // Made beforehand, so that the time is the drawing's.
    private static final int[] NUMBERS = new Random(1).ints(1 << 12, 0, 1 << 24).toArray();
    private static final Color[] COLORS = Arrays.stream(NUMBERS).mapToObj(Color::new).toArray(Color[] ::new);
    private static int cursor;

    private DrawingBench() {}

    private static List<Case> shapes() {
        Figure line = g -> g.drawLine(below(WIDTH), below(HEIGHT), below(WIDTH), below(HEIGHT));
        Figure box = g -> g.fillRect(below(WIDTH), below(HEIGHT), below(60), below(60));
        Figure disc = g -> g.fillOval(below(WIDTH), below(HEIGHT), below(100), below(100));
        Figure curve = g -> g.draw(blob());
        BufferedImage tile = picture(32, 32, BufferedImage.TYPE_INT_RGB);
        return List.of(new Case("clear", 20, PLAIN, g -> g.fillRect(0, 0, WIDTH, HEIGHT)),
                new Case("fillRect", 5000, PLAIN, box), new Case("drawLine", 3000, PLAIN, line),
                new Case("drawRect", 5000, PLAIN, g -> g.drawRect(below(WIDTH), below(HEIGHT), below(90), below(90))),
                new Case("drawOval", 1000, PLAIN, g -> g.drawOval(below(WIDTH), below(HEIGHT), below(90), below(90))),
                new Case("fillOval", 1000, PLAIN, disc),
                new Case("fillPolygon", 1000, PLAIN, g -> g.fillPolygon(polygon())),
                new Case("xor", 3000, g -> g.setXORMode(Color.WHITE), box),
                new Case("copyArea", 20, PLAIN, g -> g.copyArea(0, 0, WIDTH, HEIGHT, below(9) - 4, below(9) - 4)),
                new Case("translucent", 1000, g -> g.setComposite(AlphaComposite.SrcOver.derive(0.4f)), box),
                new Case("wideStroke", 200, g -> g.setStroke(new BasicStroke(5)), curve),
                new Case("dashes", 100, g -> g.setStroke(new BasicStroke(2, 0, 0, 4, new float[] {6, 4}, 0)), curve),
                new Case("smoothLine", 300, SMOOTH, line), new Case("smoothFill", 200, SMOOTH, disc),
                new Case("smoothCurve", 100, SMOOTH, curve),
                new Case("shapedClip", 300, g -> g.clip(new Ellipse2D.Float(20, 20, 760, 560)), box),
                new Case("gradient", 500, PLAIN, g -> {
                    g.setPaint(new GradientPaint(0, 0, Color.RED, 90, 50, Color.BLUE, true));
                    box.draw(g);
                }), new Case("texture", 500, PLAIN, g -> {
                    g.setPaint(new TexturePaint(tile, new Rectangle(32, 32)));
                    box.draw(g);
                }));
    }

    private static List<Case> images() throws IOException {
        BufferedImage opaque = picture(400, 300, BufferedImage.TYPE_INT_RGB);
        BufferedImage translucent = picture(64, 64, BufferedImage.TYPE_INT_ARGB);
        byte[] palette = new byte[3 * 256];
        new Random(2).nextBytes(palette);
        BufferedImage masked = new BufferedImage(
                64, 64, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 256, palette, 0, false, 0));
        masked.createGraphics().drawImage(translucent, 0, 0, null);
        float[] ninths = new float[9];
        Arrays.fill(ninths, 1 / 9f);
        ConvolveOp blur = new ConvolveOp(new Kernel(3, 3, ninths));
        AffineTransformOp turn =
                new AffineTransformOp(AffineTransform.getRotateInstance(0.3), AffineTransformOp.TYPE_BILINEAR);
        Figure rotated = g -> g.rotate(0.4, WIDTH / 2, HEIGHT / 2);
        Figure large = g -> g.drawImage(opaque, below(WIDTH / 2), below(HEIGHT / 2), null);
        return List.of(new Case("opaqueImage", 50, PLAIN, large),
                new Case("maskedSprite", 500, PLAIN, g -> g.drawImage(masked, below(WIDTH), below(HEIGHT), null)),
                new Case("alphaSprite", 500, PLAIN, g -> g.drawImage(translucent, below(WIDTH), below(HEIGHT), null)),
                new Case("scaledImage", 10, PLAIN, g -> g.drawImage(opaque, 0, 0, 500 + below(300), HEIGHT, null)),
                new Case("rotatedImage", 10, rotated, large),
                new Case("bilinearImage", 4,
                        g
                        -> {
                            rotated.draw(g);
                            g.setRenderingHint(
                                    RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
                        },
                        large),
                new Case("ConvolveOp", 2, PLAIN, g -> g.drawImage(opaque, blur, 0, 0)),
                new Case("AffineOp", 2, PLAIN, g -> g.drawImage(opaque, turn, 0, 0)),
                new Case("readJpeg", 1, PLAIN, reading(opaque, "jpeg")),
                new Case("readPng", 1, PLAIN, reading(opaque, "png")));
    }

    private static Figure reading(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, format, file);
        return g -> g.drawImage(ImageIO.read(new ByteArrayInputStream(file.toByteArray())), 0, 0, null);
    }

    private static int below(int limit) {
        return NUMBERS[cursor++ & (NUMBERS.length - 1)] % limit;
    }

    private static Polygon polygon() {
        int x = below(WIDTH);
        int y = below(HEIGHT);
        Polygon polygon = new Polygon();
        for (int corner = 0; corner < 5; corner++) {
            polygon.addPoint(x + below(100), y + below(100));
        }
        return polygon;
    }

    private static Shape blob() {
        int x = below(WIDTH);
        int y = below(HEIGHT);
        Path2D path = new Path2D.Float();
        path.moveTo(x, y);
        path.curveTo(x + below(150), y, x + below(150), y + below(150), x, y + below(150));
        path.quadTo(x - below(150), y + below(150), x, y);
        return path;
    }

    private static BufferedImage picture(int width, int height, int type) {
        BufferedImage image = new BufferedImage(width, height, type);
        Graphics2D g = image.createGraphics();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        for (int count = 0; count < width / 4; count++) {
            g.setColor(COLORS[below(COLORS.length)]);
            g.fillOval(below(width) - 9, below(height) - 9, below(width / 2), below(height / 2));
        }
        return image;
    }

    private static long round(Case test, BufferedImage canvas) throws IOException {
        long start = System.nanoTime();
        Graphics2D g = canvas.createGraphics();
        test.setUp.draw(g);
        cursor = 0;
        for (int done = 0; done < test.count; done++) {
            g.setColor(COLORS[done % COLORS.length]);
            test.figure.draw(g);
        }
        g.dispose();
        return System.nanoTime() - start;
    }

    public static void main(String[] args) throws IOException {
        ImageIO.setUseCache(false);
        List<Case> cases = new ArrayList<>(shapes());
        cases.addAll(images());
        BufferedImage background = picture(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        for (Case test : cases) {
            if (args.length > 1 && Arrays.stream(args).skip(1).noneMatch(test.name::contains)) {
                continue;
            }
            BufferedImage canvas = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
            canvas.createGraphics().drawImage(background, 0, 0, null);
            round(test, canvas);
            int checksum = 0;
            for (int pixel : (int[]) canvas.getRaster().getDataElements(0, 0, WIDTH, HEIGHT, null)) {
                checksum = 31 * checksum + (pixel & 0xffffff);
            }
            long deadline = System.nanoTime() + Long.parseLong(args[0]) * 1_000_000;
            List<Long> times = new ArrayList<>();
            while (times.size() < MINIMUM_ROUNDS || System.nanoTime() < deadline) {
                times.add(round(test, canvas));
            }
            List<Long> steady = times.subList(times.size() / 2, times.size());
            Collections.sort(steady);
            System.out.println(test.name + " " + checksum + " " + steady.get(steady.size() / 2));
        }
    }
}
