package rebrew.sound;

import javax.sound.sampled.AudioFormat;
import rebrew.page.Page;

/**
 * A stream of sound to the page. Its buffer empties by the VM's own clock, so a program keeps its pace whether or not
 * the browser lets it be heard, and also where there is no page. Positions are counts of bytes from the start.
 */
public final class SoundLine {
    private static final double MAX_BUFFER_SECONDS = 4;
    private static final int MAX_BUFFER_BYTES = 1 << 22;
    // Shorter writes are gathered, as each message costs the page an audio node.
    private static final double LEAST_SECONDS = 0.01;

    private final int voice = Samples.newVoice();
    private final AudioFormat format;
    private final int capacity;
    private final int leastSent;
    private final byte[] ring;
    private long written;
    private long sent;
    private double played;
    private long playedAtNanos;
    private boolean running;
    private float leftGain = 1;
    private float rightGain = 1;

    /** For a format that {@link Samples#canPlay}. */
    public SoundLine(AudioFormat format, int wantedCapacity) {
        this.format = format;
        leastSent = bytesIn(LEAST_SECONDS);
        capacity = Math.max(4 * leastSent, Math.min(wholeFrames(wantedCapacity), bytesIn(MAX_BUFFER_SECONDS)));
        ring = new byte[capacity + leastSent];
    }

    private int bytesIn(double seconds) {
        double bytes = Math.ceil(seconds * format.getSampleRate()) * format.getFrameSize();
        return wholeFrames((long) Math.min(bytes, MAX_BUFFER_BYTES));
    }

    private int wholeFrames(long bytes) {
        return (int) (bytes - bytes % format.getFrameSize());
    }

    public int capacity() {
        return capacity;
    }

    /** How much has been written and not yet played. */
    public synchronized int queued() {
        long now = System.nanoTime();
        if (running) {
            double elapsed = (now - playedAtNanos) / 1e9;
            played = Math.min(written, played + elapsed * format.getSampleRate() * format.getFrameSize());
        }
        playedAtNanos = now;
        return wholeFrames((long) Math.ceil(written - played));
    }

    public synchronized void setGains(float left, float right) {
        leftGain = left;
        rightGain = right;
    }

    /** Returns how many of the bytes there was room for. */
    public synchronized int write(byte[] bytes, int offset, int length) {
        int count = wholeFrames(Math.min(length, capacity - queued()));
        int at = (int) (written % ring.length);
        int beforeEnd = Math.min(count, ring.length - at);
        System.arraycopy(bytes, offset, ring, at, beforeEnd);
        System.arraycopy(bytes, offset + beforeEnd, ring, 0, count - beforeEnd);
        written += count;
        if (written - sent >= leastSent) {
            send();
        }
        return count;
    }

    private void send() {
        while (running && sent < written) {
            int at = (int) (sent % ring.length);
            int count = (int) Math.min(written - sent, ring.length - at);
            Samples samples = Samples.of(format, ring, at, count);
            samples.amplify(leftGain, rightGain);
            samples.send("stream", voice);
            sent += count;
        }
    }

    /** For a writer that has nothing more to add. */
    public synchronized boolean isDraining() {
        send();
        return running && queued() > 0;
    }

    public synchronized void start() {
        queued();
        running = true;
        send();
    }

    /** Keeps what is queued, for the next start. */
    public synchronized void stop() {
        recall();
        running = false;
    }

    public synchronized void flush() {
        recall();
        written = sent;
        played = sent;
    }

    /** The page plays a little behind this line's clock, so a line that has drained is left to finish. */
    private void recall() {
        int queued = queued();
        if (running && queued > 0) {
            Page.send("silence", voice);
        }
        sent = written - queued;
    }
}
