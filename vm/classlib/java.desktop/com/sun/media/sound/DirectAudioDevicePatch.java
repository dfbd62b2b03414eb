package com.sun.media.sound;

import java.util.Map;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioFormat.Encoding;
import javax.sound.sampled.AudioSystem;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.sound.Samples;
import rebrew.sound.SoundLine;

/** Each Clip and SourceDataLine is a {@link SoundLine}. Nothing can be recorded. A closed line's id finds none. */
@Patch(DirectAudioDevice.class)
final class DirectAudioDevicePatch {
    private static final Map<Long, SoundLine> lines = new ConcurrentHashMap<>();
    private static final AtomicLong lastId = new AtomicLong();

    @Replace
    private static void nGetFormats(int mixer, int device, boolean isSource, Vector<AudioFormat> formats) {
        float anyRate = AudioSystem.NOT_SPECIFIED;
        for (int channels = 1; channels <= 2 && isSource; channels++) {
            for (Encoding encoding : new Encoding[] {Encoding.ULAW, Encoding.ALAW}) {
                formats.add(new AudioFormat(encoding, anyRate, 8, channels, channels, anyRate, false));
            }
            for (int bits = 8; bits <= 32; bits += 8) {
                for (boolean signed : new boolean[] {false, true}) {
                    formats.add(new AudioFormat(anyRate, bits, channels, signed, false));
                    formats.add(new AudioFormat(anyRate, bits, channels, signed, true));
                }
            }
        }
    }

    @Replace
    private static long nOpen(int mixer, int device, boolean isSource, int encoding, float rate, int bits,
            int frameSize, int channels, boolean signed, boolean bigEndian, int bufferSize) {
        Encoding[] encodings = {signed ? Encoding.PCM_SIGNED : Encoding.PCM_UNSIGNED, Encoding.ULAW, Encoding.ALAW};
        AudioFormat format = new AudioFormat(encodings[encoding], rate, bits, channels, frameSize, rate, bigEndian);
        if (!isSource || !Samples.canPlay(format)) {
            return 0;
        }
        long id = lastId.incrementAndGet();
        lines.put(id, new SoundLine(format, bufferSize));
        return id;
    }

    private static void withLine(long id, Consumer<SoundLine> action) {
        SoundLine line = lines.get(id);
        if (line != null) {
            action.accept(line);
        }
    }

    @Replace
    private static void nStart(long id, boolean isSource) {
        withLine(id, SoundLine::start);
    }

    @Replace
    private static void nStop(long id, boolean isSource) {
        withLine(id, SoundLine::stop);
    }

    @Replace
    private static void nFlush(long id, boolean isSource) {
        withLine(id, SoundLine::flush);
    }

    @Replace
    private static void nClose(long id, boolean isSource) {
        nStop(id, isSource);
        lines.remove(id);
    }

    @Replace
    private static int nWrite(long id, byte[] bytes, int offset, int length, int conversion, float left, float right) {
        SoundLine line = lines.get(id);
        if (line == null) {
            return -1;
        }
        line.setGains(left, right);
        return line.write(bytes, offset, length);
    }

    @Replace
    private static int nGetBufferSize(long id, boolean isSource) {
        return lines.get(id).capacity();
    }

    @Replace
    private static boolean nIsStillDraining(long id, boolean isSource) {
        SoundLine line = lines.get(id);
        return line != null && line.isDraining();
    }

    @Replace
    private static int nAvailable(long id, boolean isSource) {
        SoundLine line = lines.get(id);
        return line == null ? 0 : line.capacity() - line.queued();
    }

    @Replace
    private static long nGetBytePosition(long id, boolean isSource, long written) {
        SoundLine line = lines.get(id);
        return line == null ? written : written - line.queued();
    }

    // A line's position follows from what has been written, and its clock needs no tending.

    @Replace
    private static void nSetBytePosition(long id, boolean isSource, long position) {}

    @Replace
    private static boolean nRequiresServicing(long id, boolean isSource) {
        return false;
    }
}
