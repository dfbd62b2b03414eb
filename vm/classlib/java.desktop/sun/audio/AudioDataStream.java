package sun.audio;

import java.io.ByteArrayInputStream;

public class AudioDataStream extends ByteArrayInputStream {
    final AudioData data;

    public AudioDataStream(AudioData data) {
        super(data.samples);
        this.data = data;
    }
}
