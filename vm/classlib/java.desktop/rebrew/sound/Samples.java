package rebrew.sound;

import com.sun.media.sound.AiffFileReader;
import com.sun.media.sound.AlawCodec;
import com.sun.media.sound.AuFileReader;
import com.sun.media.sound.AudioFloatConverter;
import com.sun.media.sound.UlawCodec;
import com.sun.media.sound.WaveFileReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.UnsupportedAudioFileException;
import javax.sound.sampled.spi.AudioFileReader;
import rebrew.page.Page;

/** Sound as the page takes it: the bits of floats between -1 and 1, with the channels interleaved. */
record Samples(int rate, int channels, int[] words) {
    /** Names the JDK's readers, since AudioSystem would load every provider to find them. File extensions lie. */
    static Samples decode(byte[] file) throws IOException, UnsupportedAudioFileException {
        AudioFileReader reader = switch (file.length == 0 ? 0 : file[0]) {
            case '.' -> new AuFileReader();
            case 'R' -> new WaveFileReader();
            case 'F' -> new AiffFileReader();
            default -> throw new UnsupportedAudioFileException("it is not an AU, WAV or AIFF file");
        };
        AudioInputStream stream = reader.getAudioInputStream(new ByteArrayInputStream(file));
        AudioFormat.Encoding encoding = stream.getFormat().getEncoding();
        if (encoding.equals(AudioFormat.Encoding.ULAW)) {
            stream = new UlawCodec().getAudioInputStream(AudioFormat.Encoding.PCM_SIGNED, stream);
        } else if (encoding.equals(AudioFormat.Encoding.ALAW)) {
            stream = new AlawCodec().getAudioInputStream(AudioFormat.Encoding.PCM_SIGNED, stream);
        }
        byte[] bytes = stream.readAllBytes();
        return of(stream.getFormat(), bytes, 0, bytes.length);
    }

    static Samples of(AudioFormat format, byte[] bytes, int offset, int length) throws UnsupportedAudioFileException {
        AudioFloatConverter converter = AudioFloatConverter.getConverter(format);
        if (converter == null) {
            throw new UnsupportedAudioFileException(format + " cannot be played");
        }
        float[] levels = new float[length / format.getFrameSize() * format.getChannels()];
        converter.toFloatArray(bytes, offset, levels, 0, levels.length);
        int[] words = new int[levels.length];
        for (int i = 0; i < words.length; i++) {
            words[i] = Float.floatToRawIntBits(levels[i]);
        }
        return new Samples(Math.round(format.getSampleRate()), format.getChannels(), words);
    }

    void send(String message, int voice) {
        Page.sendWords(words, 0, words.length, words.length, 1, message, voice, rate, channels);
    }
}
