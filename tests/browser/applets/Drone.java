import java.applet.Applet;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Image;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Arrays;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;

/** Streams a steady level. After a click it also shows a JPEG image and some Arabic. */
public class Drone extends Applet implements Runnable {
    private volatile Image photo;

    @Override
    public void init() {
        addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                photo = getImage(getCodeBase(), "photo.jpg");
                repaint();
            }
        });
        new Thread(this).start();
    }

    @Override
    public void run() {
        AudioFormat format = new AudioFormat(8000, 8, 1, true, false);
        byte[] samples = new byte[800];
        Arrays.fill(samples, (byte) 64);
        try (SourceDataLine line = AudioSystem.getSourceDataLine(format)) {
            line.open(format);
            line.start();
            for (int piece = 0; line.write(samples, 0, samples.length) > 0; piece++) {
                if (piece == 7) {
                    System.out.println("streaming");
                }
            }
        } catch (LineUnavailableException failure) {
            failure.printStackTrace();
        }
    }

    @Override
    public void paint(Graphics g) {
        g.setColor(Color.BLACK);
        g.drawString(photo == null ? "Click" : "\u0633\u0644\u0627\u0645", 50, 50);
        g.drawImage(photo, 0, 0, this);
    }
}
