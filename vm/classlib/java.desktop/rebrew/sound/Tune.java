package rebrew.sound;

import com.sun.media.sound.StandardMidiFileReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.MidiUnavailableException;
import javax.sound.midi.Sequence;
import javax.sound.midi.Sequencer;

/** A MIDI file as a clip. Its synthesiser, which computes even silence, is open only while it plays. */
final class Tune {
    private static final int END_OF_TRACK = 0x2f;
    private static final long LAST_NOTES_FADE_MILLIS = 1500;

    private final Sequence sequence;
    private Performance current;

    /** Has a thread of its own, as opening the first synthesiser downloads the instruments. */
    private final class Performance extends Thread {
        private final CountDownLatch ended = new CountDownLatch(1);
        private final CountDownLatch stopped = new CountDownLatch(1);
        private final boolean loops;

        Performance(boolean loops) {
            super("AudioClip-Tune");
            this.loops = loops;
            setDaemon(true);
        }

        void cancel() {
            stopped.countDown();
            ended.countDown();
        }

        @Override
        public void run() {
            try (Sequencer sequencer = MidiSystem.getSequencer()) {
                sequencer.open();
                sequencer.setSequence(sequence);
                sequencer.setLoopCount(loops ? Sequencer.LOOP_CONTINUOUSLY : 0);
                sequencer.addMetaEventListener(event -> {
                    if (event.getType() == END_OF_TRACK) {
                        ended.countDown();
                    }
                });
                if (stopped.getCount() > 0) {
                    sequencer.start();
                }
                ended.await();
                stopped.await(LAST_NOTES_FADE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (MidiUnavailableException | InvalidMidiDataException failure) {
                System.out.println("A MIDI file could not be played: " + failure);
            } catch (InterruptedException appletEnded) {
                interrupt();
            }
        }
    }

    Tune(byte[] file, int start) throws IOException, InvalidMidiDataException {
        try {
            sequence = new StandardMidiFileReader().getSequence(
                    new ByteArrayInputStream(file, start, file.length - start));
        } catch (EOFException cutShort) {
            throw new InvalidMidiDataException("the file is cut short");
        }
    }

    void play(boolean loops) {
        stop();
        current = new Performance(loops);
        current.start();
    }

    void stop() {
        if (current != null) {
            current.cancel();
        }
    }
}
