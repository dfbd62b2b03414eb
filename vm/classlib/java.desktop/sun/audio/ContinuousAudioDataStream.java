package sun.audio;

/** Starts again at its end. */
public class ContinuousAudioDataStream extends AudioDataStream {
    public ContinuousAudioDataStream(AudioData data) {
        super(data);
    }

    @Override
    public synchronized int read() {
        pos = pos == count ? 0 : pos;
        return super.read();
    }

    @Override
    public synchronized int read(byte[] bytes, int offset, int length) {
        if (count == 0) {
            return -1;
        }
        for (int done = 0; done < length; done += super.read(bytes, offset + done, length - done)) {
            pos = pos == count ? 0 : pos;
        }
        return length;
    }
}
