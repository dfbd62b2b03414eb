package sun.audio;

import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Enumeration;

/** Streams of headerless samples, one after another. */
public class AudioStreamSequence extends SequenceInputStream {
    public AudioStreamSequence(Enumeration<? extends InputStream> streams) {
        super(streams);
    }
}
