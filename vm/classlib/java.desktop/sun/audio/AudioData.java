package sun.audio;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.sound.sampled.AudioFormat;

/** Samples in memory. */
public class AudioData {
    static final AudioFormat HEADERLESS = new AudioFormat(AudioFormat.Encoding.ULAW, 8000, 8, 1, 1, 8000, true);

    final AudioFormat format;
    final byte[] samples;

    /** The bytes are a whole sound file, or bare samples. Those are not copied: programs change them as they play. */
    public AudioData(byte[] bytes) {
        this(parse(bytes));
    }

    private AudioData(AudioData parsed) {
        this(parsed.format, parsed.samples);
    }

    AudioData(AudioFormat format, byte[] samples) {
        this.format = format;
        this.samples = samples;
    }

    private static AudioData parse(byte[] bytes) {
        try {
            return new AudioStream(new ByteArrayInputStream(bytes)).getData();
        } catch (IOException hasNoHeader) {
            return new AudioData(HEADERLESS, bytes);
        }
    }
}
