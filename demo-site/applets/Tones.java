import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.Clip;
import javax.sound.sampled.LineUnavailableException;

/** Plucked notes, each made when it is first played. */
final class Tones {
    private static final int RATE = 22050;
    private static final AudioFormat FORMAT = new AudioFormat(RATE, 16, 1, true, false);

    private final Clip[] clips = new Clip[128];
    /** Opening the first clip takes a while, and the game must not wait. */
    private final Executor player = Executors.newSingleThreadExecutor();

    /** The pitch is MIDI's, where 69 is the A of 440 Hz. */
    void play(int pitch) {
        player.execute(() -> sound(pitch));
    }

    private void sound(int pitch) {
        try {
            if (clips[pitch] == null) {
                byte[] samples = pluck(440 * Math.pow(2, (pitch - 69) / 12.0));
                clips[pitch] = AudioSystem.getClip();
                clips[pitch].open(new AudioInputStream(new ByteArrayInputStream(samples), FORMAT, samples.length / 2));
            }
            clips[pitch].stop();
            clips[pitch].setFramePosition(0);
            clips[pitch].start();
        } catch (IOException | LineUnavailableException | IllegalArgumentException noSound) {
            // The game is as good without a loudspeaker.
        }
    }

    private static byte[] pluck(double hertz) {
        byte[] samples = new byte[2 * (RATE / 4)];
        for (int i = 0; i < samples.length / 2; i++) {
            double phase = 2 * Math.PI * hertz * i / RATE;
            double envelope = Math.min(1, i / 40.0) * Math.exp(-22.0 * i / RATE);
            int level = (int) (6000 * envelope * (Math.sin(phase) + 0.3 * Math.sin(2 * phase)));
            samples[2 * i] = (byte) level;
            samples[2 * i + 1] = (byte) (level >> 8);
        }
        return samples;
    }
}
