package sun.audio;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import javax.sound.sampled.AudioFormat;
import rebrew.sound.Samples;
import rebrew.sound.SoundLine;

/** Plays each stream in a thread that the caller starts, so that it is read with the caller's permissions. */
public class AudioDevice {
    public static final AudioDevice device = new AudioDevice();

    // Programs that compute their samples as they are read want them heard soon.
    private static final int PIECE_MILLIS = 40;
    private static final int PIECES_IN_BUFFER = 4;

    private final Map<InputStream, Thread> channels = Collections.synchronizedMap(new IdentityHashMap<>());

    private AudioDevice() {}

    public void openChannel(InputStream stream) {
        Thread player = new Thread(() -> play(stream), "Audio Player");
        player.setDaemon(true);
        if (channels.putIfAbsent(stream, player) == null) {
            player.start();
        }
    }

    public void closeChannel(InputStream stream) {
        channels.remove(stream);
    }

    public int openChannels() {
        return channels.size();
    }

    public void closeStreams() {
        channels.clear();
    }

    // The page's speaker is always open.

    public void open() {}

    public void close() {}

    private void play(InputStream stream) {
        AudioFormat format = stream instanceof AudioStream file ? file.format
                : stream instanceof AudioDataStream memory      ? memory.data.format
                                                                : AudioData.HEADERLESS;
        try {
            if (!Samples.canPlay(format)) {
                throw new InvalidAudioFormatException(format + " cannot be played");
            }
            pump(stream, format);
        } catch (IOException failure) {
            System.out.println("A sound could not be played: " + failure);
        } catch (InterruptedException appletEnded) {
            Thread.currentThread().interrupt();
        } finally {
            channels.remove(stream, Thread.currentThread());
        }
    }

    private void pump(InputStream stream, AudioFormat format) throws IOException, InterruptedException {
        int frames = (int) Math.min(Math.ceil(format.getSampleRate() * PIECE_MILLIS / 1000), 1 << 13);
        byte[] piece = new byte[frames * format.getFrameSize()];
        SoundLine line = new SoundLine(format, PIECES_IN_BUFFER * piece.length);
        line.start();
        try {
            while (channels.get(stream) == Thread.currentThread()) {
                if (line.capacity() - line.queued() < piece.length) {
                    Thread.sleep(PIECE_MILLIS / 2);
                } else if (line.write(piece, 0, stream.readNBytes(piece, 0, piece.length)) == 0) {
                    channels.remove(stream, Thread.currentThread());
                    while (line.isDraining()) {
                        Thread.sleep(PIECE_MILLIS);
                    }
                }
            }
        } finally {
            line.stop();
        }
    }
}
