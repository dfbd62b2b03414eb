package sun.audio;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import rebrew.sound.Samples;

/** The samples of a sound file, after its header. */
public class AudioStream extends FilterInputStream {
    final AudioFormat format;
    private final long frames;

    public AudioStream(InputStream file) throws IOException {
        super(null);
        try {
            AudioInputStream samples = Samples.open(new BufferedInputStream(file));
            format = samples.getFormat();
            frames = samples.getFrameLength();
            in = new BufferedInputStream(samples);
        } catch (UnsupportedAudioFileException unknown) {
            throw new InvalidAudioFormatException("could not create audio stream from input stream");
        }
    }

    /** Reads the rest. */
    public AudioData getData() throws IOException {
        return new AudioData(format, readAllBytes());
    }

    /** In bytes, or -1 if the file does not say. */
    public int getLength() {
        return frames == AudioSystem.NOT_SPECIFIED ? -1 : (int) (frames * format.getFrameSize());
    }
}
