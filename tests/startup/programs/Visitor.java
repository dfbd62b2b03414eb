import java.applet.Applet;
import java.awt.Button;
import java.awt.Graphics;
import java.awt.event.KeyEvent;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.ThreadLocalRandom;

/** Shows what a snapshot must not carry over from the build, as a program and as an applet. */
@SuppressWarnings({"removal", "serial"})
public class Visitor extends Applet {
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            System.out.println(System.setProperty("earlier", "run") + " " + Math.random() + " "
                    + new Random().nextLong() + " " + ThreadLocalRandom.current().nextLong() + " " + System.nanoTime());
            return;
        }
        System.out.print(Locale.getDefault() + " " + TimeZone.getDefault().getID() + " "
                + new File("a").getAbsolutePath() + " " + Path.of("a").toAbsolutePath() + " "
                + (Runtime.getRuntime().maxMemory() >> 20) + " " + System.getProperty("greeting"));
        try {
            ByteBuffer.allocateDirect(30 << 20);
        } catch (OutOfMemoryError refusal) {
            System.out.println(" no direct memory");
        }
    }

    @Override
    public void init() {
        Button button = new Button("Measured text");
        add(button);
        System.out.println(getLocale() + " " + TimeZone.getDefault().getID() + " "
                + KeyEvent.getKeyText(KeyEvent.VK_SHIFT) + " "
                + getFontMetrics(getFont()).getFontRenderContext().getTransform().getScaleX() + " " + button.getName());
    }

    @Override
    public void paint(Graphics graphics) {
        graphics.drawString("Right", 300 - graphics.getFontMetrics().stringWidth("Right"), 70);
    }
}
