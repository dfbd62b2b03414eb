// options: -Djava.awt.headless=true
import java.awt.AlphaComposite;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.LinearGradientPaint;
import java.awt.Polygon;
import java.awt.RadialGradientPaint;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.TexturePaint;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferInt;
import java.awt.image.DataBufferUShort;
import java.awt.image.IndexColorModel;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/** Draws random shapes and images under each state of a Graphics2D, and prints a hash of the pixels. */
public class Drawing {
    static final int WIDTH = 53;
    static final int HEIGHT = 41;
    // A larger first argument searches harder.
    static int rounds = 3;
    static Random random;

    public static void main(String[] args) {
        if (args.length > 0) {
            rounds = Integer.parseInt(args[0]);
        }
        Map<String, Consumer<Graphics2D>> figures = figures();
        Map<String, Consumer<Graphics2D>> states = states();
        for (int type : new int[] {BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB}) {
            states.forEach(
                    (name, state) -> figures.forEach((figure, draw) -> show(name + " " + figure, type, state, draw)));
        }
        for (int type = BufferedImage.TYPE_INT_RGB; type <= BufferedImage.TYPE_BYTE_INDEXED; type++) {
            for (String state : new String[] {"plain", "xor", "translucent", "smooth", "rule"}) {
                show(state + " path", type, states.get(state), figures.get("fillPath"));
                for (int from = BufferedImage.TYPE_INT_RGB; from <= BufferedImage.TYPE_BYTE_INDEXED + 1; from++) {
                    BufferedImage image = picture(from);
                    if (!state.equals("smooth")) {
                        show(state + " from " + from, type, states.get(state), g -> g.drawImage(image, x(), y(), null));
                    }
                }
            }
        }
    }

    static Map<String, Consumer<Graphics2D>> states() {
        Map<String, Consumer<Graphics2D>> states = new LinkedHashMap<>();
        Consumer<Graphics2D> smooth =
                g -> g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        Consumer<Graphics2D> pure =
                g -> g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        Consumer<Graphics2D> wide =
                g -> g.setStroke(new BasicStroke(1 + 6 * random.nextFloat(), random.nextInt(3), random.nextInt(3)));
        Consumer<Graphics2D> rotated = g -> {
            g.rotate(6 * random.nextDouble(), WIDTH / 2.0, HEIGHT / 2.0);
            g.scale(0.5 + random.nextDouble(), 0.5 + random.nextDouble());
        };
        Consumer<Graphics2D> shaped = g -> g.clip(path());
        Consumer<Graphics2D> translucent = g -> {
            g.setColor(new Color(random.nextInt(), true));
            g.setComposite(AlphaComposite.SrcOver.derive(random.nextBoolean() ? 1 : random.nextFloat()));
        };
        Consumer<Graphics2D> rule = translucent.andThen(g
                -> g.setComposite(AlphaComposite.getInstance(
                        1 + random.nextInt(12), random.nextBoolean() ? 1 : random.nextFloat())));
        Consumer<Graphics2D> gradient = g
                -> g.setPaint(new GradientPaint(x(), y(), color(), x(), y(), new Color(random.nextInt(), true), true));
        states.put("plain", g -> {});
        states.put("xor", g -> g.setXORMode(color()));
        states.put("boxed", g -> {
            g.clipRect(5, 7, 31, 23);
            g.translate(3, -2);
        });
        states.put("pure", pure);
        states.put("wide", wide);
        states.put("dashed", g -> g.setStroke(new BasicStroke(random.nextInt(3), 0, 0, 4, new float[] {3, 2}, 1)));
        states.put("scaled", g -> g.scale(0.4 + 2 * random.nextDouble(), 0.4 + 2 * random.nextDouble()));
        states.put("rotated", rotated);
        states.put("rotated wide", rotated.andThen(wide).andThen(pure));
        states.put("shaped", shaped);
        states.put("translucent", translucent);
        states.put("rule", rule);
        states.put("smooth", smooth);
        states.put("smooth rotated", smooth.andThen(rotated).andThen(wide).andThen(translucent));
        states.put("smooth rule", smooth.andThen(rule).andThen(pure));
        states.put("smooth shaped", smooth.andThen(shaped));
        states.put("smooth gradient", smooth.andThen(gradient));
        states.put("bilinear",
                rotated.andThen(g
                        -> g.setRenderingHint(
                                RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR)));
        states.put("bicubic",
                rotated.andThen(g
                        -> g.setRenderingHint(
                                RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC)));
        BufferedImage tile = picture(BufferedImage.TYPE_INT_ARGB);
        states.put("painted", g -> {
            float[] stops = {0, 0.4f, 1};
            Color[] colors = {color(), color(), color()};
            g.setPaint(switch (random.nextInt(3)) {
                case 0 -> new TexturePaint(tile, new Rectangle(1, 2, 9, 7));
                case 1 -> new LinearGradientPaint(0, 0, 30, 20, stops, colors);
                default -> new RadialGradientPaint(20, 20, 25, stops, colors);
            });
        });
        return states;
    }

    static Map<String, Consumer<Graphics2D>> figures() {
        Map<String, Consumer<Graphics2D>> figures = new LinkedHashMap<>();
        figures.put("line", g -> g.drawLine(x(), y(), x(), y()));
        figures.put("long line", g -> g.drawLine(x() * 9 - 200, y() * 9 - 200, x(), y()));
        figures.put("float line", g -> g.draw(new Line2D.Float(real(), real(), real(), real())));
        figures.put("rect", g -> g.drawRect(x(), y(), size(), size()));
        figures.put("fillRect", g -> g.fill(new Rectangle2D.Float(real(), real(), real(), real())));
        figures.put("clearRect", g -> g.clearRect(x(), y(), size(), size()));
        figures.put("oval", g -> g.drawOval(x(), y(), size(), size()));
        figures.put("fillOval", g -> g.fill(new Ellipse2D.Float(real(), real(), real(), real())));
        figures.put("arc", g -> g.fillArc(x(), y(), size(), size(), random.nextInt(360), random.nextInt(720) - 360));
        figures.put("roundRect", g -> g.drawRoundRect(x(), y(), size(), size(), size(), size()));
        figures.put("polyline", g -> {
            Polygon polygon = polygon();
            g.drawPolyline(polygon.xpoints, polygon.ypoints, polygon.npoints);
        });
        figures.put("polygon", g -> g.drawPolygon(polygon()));
        figures.put("fillPolygon", g -> g.fillPolygon(polygon()));
        figures.put("path", g -> g.draw(path()));
        figures.put("fillPath", g -> g.fill(path()));
        BufferedImage[] images = new BufferedImage[BufferedImage.TYPE_BYTE_INDEXED + 1];
        for (int index = 0; index < images.length; index++) {
            images[index] = picture(index + 1);
        }
        figures.put("image", g -> g.drawImage(any(images), x(), y(), null));
        figures.put("image on color", g -> g.drawImage(any(images), x(), y(), color(), null));
        figures.put("stretched", g -> g.drawImage(any(images), x(), y(), size(), size(), null));
        figures.put(
                "part", g -> g.drawImage(any(images), x(), y(), x(), y(), x() / 3, y() / 3, x() / 2, y() / 2, null));
        figures.put("copyArea", g -> {
            if (g.getTransform().getShearX() == 0) {
                g.copyArea(x(), y(), size(), size(), random.nextInt(9) - 4, random.nextInt(9) - 4);
            }
        });
        return figures;
    }

    static void show(String name, int type, Consumer<Graphics2D> state, Consumer<Graphics2D> figure) {
        random = new Random(name.hashCode() + type);
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, type);
        CRC32 hash = new CRC32();
        for (int round = 0; round < rounds; round++) {
            Graphics2D g = image.createGraphics();
            g.setComposite(AlphaComposite.Src);
            g.setColor(new Color(random.nextInt(), true));
            g.fillRect(x(), y(), size(), size());
            g.setPaintMode();
            g.setColor(color());
            state.accept(g);
            figure.accept(g);
            hash.update(bytesOf(image));
        }
        System.out.println(name + " on " + type + ": " + hash.getValue());
    }

    /** Without the unused byte of an opaque int pixel, which may hold anything. */
    static byte[] bytesOf(BufferedImage image) {
        if (image.getRaster().getDataBuffer() instanceof DataBufferByte bytes) {
            return bytes.getData();
        }
        ByteBuffer buffer = ByteBuffer.allocate(4 * WIDTH * HEIGHT);
        if (image.getRaster().getDataBuffer() instanceof DataBufferUShort shorts) {
            buffer.asShortBuffer().put(shorts.getData());
        } else if (image.getColorModel().hasAlpha()) {
            buffer.asIntBuffer().put(((DataBufferInt) image.getRaster().getDataBuffer()).getData());
        } else {
            BufferedImage copy = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_3BYTE_BGR);
            copy.createGraphics().drawImage(image, 0, 0, null);
            return bytesOf(copy);
        }
        return buffer.array();
    }

    static final BufferedImage[] PICTURES = new BufferedImage[BufferedImage.TYPE_BYTE_INDEXED + 2];

    /** Noise in one of the standard types, or after the last of them, in a palette with a transparent entry. */
    static BufferedImage picture(int type) {
        if (PICTURES[type] == null) {
            Random noise = new Random(type);
            byte[] palette = new byte[3 * 16];
            noise.nextBytes(palette);
            PICTURES[type] = type <= BufferedImage.TYPE_BYTE_INDEXED
                    ? new BufferedImage(19, 14, type)
                    : new BufferedImage(19, 14, BufferedImage.TYPE_BYTE_INDEXED,
                              new IndexColorModel(8, 16, palette, 0, false, 3));
            for (int index = 0; index < 19 * 14; index++) {
                int alpha = new int[] {0, 255, 255, noise.nextInt(256)}[noise.nextInt(4)];
                PICTURES[type].setRGB(index % 19, index / 19, alpha << 24 | noise.nextInt(1 << 24));
            }
        }
        return PICTURES[type];
    }

    static Polygon polygon() {
        Polygon polygon = new Polygon();
        for (int count = random.nextInt(8); count > 0; count--) {
            polygon.addPoint(x(), y());
        }
        return polygon;
    }

    static Shape path() {
        float reach = random.nextInt(6) == 0 ? 12 : 1;
        Path2D.Float path = new Path2D.Float(random.nextInt(2));
        path.moveTo(real(), real());
        for (int count = 2 + random.nextInt(5); count > 0; count--) {
            switch (random.nextInt(8)) {
            case 0 -> path.moveTo(real(), real());
            case 1 -> path.closePath();
            case 2, 3 -> path.lineTo(real() * reach, real());
            case 4, 5 -> path.quadTo(real() * reach, real() * reach, real(), real());
            default -> path.curveTo(real() * reach, real(), real(), real() * reach, real(), real());
            }
        }
        return path;
    }

    static BufferedImage any(BufferedImage[] images) {
        return images[random.nextInt(images.length)];
    }

    static Color color() {
        return new Color(random.nextInt());
    }

    static int x() {
        return random.nextInt(WIDTH + 10) - 12;
    }

    static int y() {
        return random.nextInt(HEIGHT + 10) - 12;
    }

    static int size() {
        return random.nextInt(50) - 2;
    }

    static float real() {
        return random.nextFloat() * (WIDTH + 16) - 10;
    }
}
