package rebrew.sound;

import java.applet.AudioClip;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.sampled.UnsupportedAudioFileException;
import rebrew.page.Page;
import sun.awt.AppContext;
import sun.java2d.Disposer;

/** A clip that loads in the background, as in the browsers. One that cannot load says why once, and stays silent. */
@SuppressWarnings("removal")
public final class PageAudioClip implements AudioClip {
    private enum Wish { SILENCE, PLAY, LOOP }

    private final int voice = Samples.newVoice();
    private Wish wish = Wish.SILENCE;
    private boolean isSampled;
    private boolean endsWithContext;
    private Tune tune;

    /** The loading thread inherits the caller's permissions. */
    public PageAudioClip(URL url) {
        Thread loader = new Thread(() -> load(url), "AudioClip-Loader");
        loader.setDaemon(true);
        loader.start();
    }

    private void load(URL url) {
        try (InputStream stream = url.openStream()) {
            byte[] file = stream.readAllBytes();
            int midiStart = midiStartOf(file);
            if (midiStart >= 0) {
                loaded(new Tune(file, midiStart));
            } else {
                Samples.decode(file).send("clip", voice);
                int forgotten = voice;
                Disposer.addObjectRecord(this, () -> Page.send("forget", forgotten));
                loaded(null);
            }
        } catch (IOException | UnsupportedAudioFileException | InvalidMidiDataException | RuntimeException failure) {
            System.out.println("The sound " + url + " could not be loaded: " + failure);
        }
    }

    /** File extensions lie. Windows wraps a MIDI file in 20 bytes of RIFF. */
    private static int midiStartOf(byte[] file) {
        for (int start = 0; start <= 20 && start + 4 <= file.length; start += 20) {
            if (file[start] == 'M' && file[start + 1] == 'T' && file[start + 2] == 'h' && file[start + 3] == 'd') {
                return start;
            }
        }
        return -1;
    }

    private synchronized void loaded(Tune loadedTune) {
        tune = loadedTune;
        isSampled = tune == null;
        if (wish != Wish.SILENCE) {
            grant(wish);
        }
    }

    private synchronized void grant(Wish next) {
        wish = next;
        if (isSampled && wish == Wish.SILENCE) {
            Page.send("silence", voice);
        } else if (isSampled) {
            Page.send("play", voice, wish == Wish.LOOP);
        } else if (tune != null && wish == Wish.SILENCE) {
            tune.stop();
        } else if (tune != null) {
            tune.play(wish == Wish.LOOP);
        }
    }

    @Override
    public void play() {
        grant(Wish.PLAY);
    }

    @Override
    public synchronized void loop() {
        AppContext context = AppContext.getAppContext();
        if (!endsWithContext && context != null) {
            endsWithContext = true;
            context.addPropertyChangeListener(AppContext.DISPOSED_PROPERTY_NAME, event -> stop());
        }
        grant(Wish.LOOP);
    }

    @Override
    public void stop() {
        grant(Wish.SILENCE);
    }
}
