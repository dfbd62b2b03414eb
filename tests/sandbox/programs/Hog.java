import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.Deflater;

/** Takes one kind of memory, at most as often as the second argument says, and prints what stopped it. */
public class Hog {
    private static final int MEGABYTE = 1 << 20;
    private static final SynchronousQueue<Object> depths = new SynchronousQueue<>();

    public static void main(String[] arguments) throws Exception {
        byte[] self = Hog.class.getResourceAsStream("Hog.class").readAllBytes();
        List<Object> kept = new ArrayList<>();
        Callable<Object> take = switch (arguments[0]) {
            case "arrays" -> () -> new byte[MEGABYTE];
            case "objects" -> () -> new long[MEGABYTE / 64][6];
            case "buffers" -> () -> ByteBuffer.allocateDirect(MEGABYTE);
            case "deflaters" -> () -> List.of(new Deflater(), new Deflater(), new Deflater(), new Deflater());
            case "files" -> () -> Files.write(Path.of("file" + kept.size()), new byte[MEGABYTE]);
            case "glyphs" -> () -> drawWideLetters(kept.size());
            case "stacks" -> Hog::holdStack;
            case "classes" ->
                () -> {
                    List<Object> classes = new ArrayList<>();
                    while (classes.size() * self.length < MEGABYTE / 4) {
                        classes.add(MethodHandles.lookup().defineHiddenClass(self, false));
                    }
                    return classes;
                };
            default -> throw new IllegalArgumentException(arguments[0]);
        };
        try {
            while (kept.size() < Integer.parseInt(arguments[1])) {
                kept.add(take.call());
            }
            System.out.print("nothing");
        } catch (Throwable refusal) {
            kept.clear();
            System.out.print(refusal.getClass().getSimpleName());
        }
    }

    /** The glyphs of a size that is not used again are garbage, though the heap holds little of them. */
    private static Object drawWideLetters(int step) {
        Graphics2D graphics = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
        Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 90);
        graphics.setFont(font.deriveFont(AffineTransform.getScaleInstance(10 + step / 1e3, 1)));
        graphics.drawString("BDGHMNOQUW", 0, 0);
        return null;
    }

    private static Object holdStack() throws Exception {
        Thread thread = new Thread(() -> {
            try {
                descend(12_000, 1, 2, 3, 4, 5, 6);
            } catch (StackOverflowError overflow) {
                report(overflow);
            }
        });
        thread.setDaemon(true);
        thread.start();
        if (depths.take() instanceof Error overflow) {
            throw overflow;
        }
        return thread;
    }

    private static long descend(int depth, long a, long b, long c, long d, long e, long f) {
        if (depth == 0) {
            report("reached");
            while (true) {
                LockSupport.park();
            }
        }
        return descend(depth - 1, b, c, d, e, f, a) + a + b + c + d + e + f;
    }

    private static void report(Object outcome) {
        while (!depths.offer(outcome)) {
            Thread.yield();
        }
    }
}
