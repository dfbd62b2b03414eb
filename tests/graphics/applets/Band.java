import java.applet.Applet;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.Clip;
import javax.sound.sampled.FloatControl;
import javax.sound.sampled.SourceDataLine;

/** Makes a sound in the way that a parameter names. The computed ones last half a second, at half of full level. */
@SuppressWarnings({"removal", "serial"})
public class Band extends Applet implements Runnable {
    private static final AudioFormat FORMAT = new AudioFormat(8000, 8, 1, true, false);

    @Override
    public void start() {
        new Thread(this).start();
    }

    @Override
    public void run() {
        try {
            switch (getParameter("way")) {
            case "line" -> playLine();
            case "clip" -> playClip();
            case "sun.audio" -> playOld();
            default -> getAudioClip(getDocumentBase(), getParameter("way")).play();
            }
        } catch (Exception failure) {
            failure.printStackTrace();
        }
    }

    private static byte[] level(int sample) {
        byte[] samples = new byte[4000];
        Arrays.fill(samples, (byte) sample);
        return samples;
    }

    private static void playLine() throws Exception {
        try (SourceDataLine line = AudioSystem.getSourceDataLine(FORMAT)) {
            line.open(FORMAT, 800);
            line.start();
            long start = System.currentTimeMillis();
            byte[] samples = level(64);
            for (int index = 0; index < samples.length; index++) {
                line.write(samples, index, 1);
            }
            line.drain();
            System.out.println(line.getFramePosition() + " in " + (System.currentTimeMillis() - start) / 100);
        }
    }

    private static void playClip() throws Exception {
        Clip clip = AudioSystem.getClip();
        clip.addLineListener(event -> System.out.println(event.getType()));
        clip.open(FORMAT, level(127), 0, 4000);
        ((FloatControl) clip.getControl(FloatControl.Type.MASTER_GAIN)).setValue(-6);
        clip.start();
    }

    /** By reflection, as today's javac does not know the class. */
    private static void playOld() throws Exception {
        Class<?> type = Class.forName("sun.audio.AudioPlayer");
        type.getMethod("start", java.io.InputStream.class)
                .invoke(type.getField("player").get(null), new ByteArrayInputStream(level(0x8f)));
    }
}
