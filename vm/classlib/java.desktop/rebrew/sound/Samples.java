package rebrew.sound;

import com.sun.media.sound.AiffFileReader;
import com.sun.media.sound.AlawCodec;
import com.sun.media.sound.AuFileReader;
import com.sun.media.sound.AudioFloatConverter;
import com.sun.media.sound.UlawCodec;
import com.sun.media.sound.WaveExtensibleFileReader;
import com.sun.media.sound.WaveFileReader;
import com.sun.media.sound.WaveFloatFileReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.UnsupportedAudioFileException;
import javax.sound.sampled.spi.AudioFileReader;
import rebrew.page.Page;
import rebrew.plugin.Values;

/** Sound as the page takes it: floats between -1 and 1, with the channels interleaved. */
public record Samples(int rate, int channels, float[] levels) {
    private static final int MAX_CHANNELS = 8;
    private static final AtomicInteger lastVoice = new AtomicInteger();

    /** A number for a clip or a line, by which the page knows it. */
    static int newVoice() {
        return lastVoice.incrementAndGet();
    }

    /** Names the JDK's readers, since AudioSystem would load every provider to find them. The stream has marks. */
    public static AudioInputStream open(InputStream file) throws IOException, UnsupportedAudioFileException {
        AudioInputStream stream = openWith(file, new AuFileReader(), new WaveFileReader(), new AiffFileReader());
        if (stream == null) {
            stream = openWith(file, new WaveFloatFileReader(), new WaveExtensibleFileReader());
        }
        if (stream == null) {
            throw new UnsupportedAudioFileException("it is not an AU, WAV or AIFF file, or is damaged");
        }
        return stream;
    }

    /** Null if none of them knows the format. */
    private static AudioInputStream openWith(InputStream file, AudioFileReader... readers) throws IOException {
        for (AudioFileReader reader : readers) {
            try {
                return reader.getAudioInputStream(file);
            } catch (UnsupportedAudioFileException otherFormat) {
                continue;
            }
        }
        return null;
    }

    static Samples decode(byte[] file) throws IOException, UnsupportedAudioFileException {
        AudioInputStream stream = open(new ByteArrayInputStream(file));
        if (!canPlay(stream.getFormat())) {
            throw new UnsupportedAudioFileException(stream.getFormat() + " cannot be played");
        }
        byte[] bytes = stream.readAllBytes();
        return of(stream.getFormat(), bytes, 0, bytes.length);
    }

    public static boolean canPlay(AudioFormat format) {
        return format.getSampleRate() >= 1 && format.getSampleRate() < Integer.MAX_VALUE && format.getChannels() > 0
                && format.getChannels() <= MAX_CHANNELS
                && (isCompanded(format) ? format.getSampleSizeInBits() == Byte.SIZE
                                        && format.getFrameSize() == format.getChannels()
                                        : AudioFloatConverter.getConverter(format) != null);
    }

    private static boolean isCompanded(AudioFormat format) {
        return format.getEncoding().equals(Encoding.ULAW) || format.getEncoding().equals(Encoding.ALAW);
    }

    /** For a format that it {@link #canPlay}. */
    static Samples of(AudioFormat format, byte[] bytes, int offset, int length) {
        int frames = length / format.getFrameSize();
        if (isCompanded(format)) {
            return expand(new AudioInputStream(new ByteArrayInputStream(bytes, offset, length), format, frames));
        }
        float[] levels = new float[frames * format.getChannels()];
        AudioFloatConverter.getConverter(format).toFloatArray(bytes, offset, levels, 0, levels.length);
        return new Samples(Math.round(format.getSampleRate()), format.getChannels(), levels);
    }

    private static Samples expand(AudioInputStream companded) {
        AudioInputStream linear = companded.getFormat().getEncoding().equals(Encoding.ULAW)
                ? new UlawCodec().getAudioInputStream(Encoding.PCM_SIGNED, companded)
                : new AlawCodec().getAudioInputStream(Encoding.PCM_SIGNED, companded);
        try {
            byte[] bytes = linear.readAllBytes();
            return of(linear.getFormat(), bytes, 0, bytes.length);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    void amplify(float left, float right) {
        for (int index = 0; index < levels.length && (left != 1 || right != 1); index++) {
            levels[index] *= channels == 2 && index % 2 == 1 ? right : left;
        }
    }

    void send(String message, int voice) {
        if (levels.length > 0) {
            int[] words = new int[levels.length];
            Values.copyBytes(levels, 0, words, 0, Float.BYTES * levels.length);
            Page.sendWords(words, 0, words.length, words.length, 1, message, voice, rate, channels);
        }
    }
}
