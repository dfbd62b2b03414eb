package rebrew.sound;

import java.applet.AudioClip;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sound.sampled.UnsupportedAudioFileException;
import rebrew.page.Page;

/** A clip that loads in the background, as in the browsers. One that cannot load says why once, and stays silent. */
@SuppressWarnings("removal")
public final class PageAudioClip implements AudioClip {
    private static final AtomicInteger lastVoice = new AtomicInteger();

    private final int voice = lastVoice.incrementAndGet();
    private volatile boolean used;

    /** The loading thread inherits the caller's permissions. */
    public PageAudioClip(URL url) {
        Thread loader = new Thread(() -> load(url), "AudioClip-Loader");
        loader.setDaemon(true);
        loader.setPriority(Thread.MIN_PRIORITY);
        loader.start();
    }

    private void load(URL url) {
        try (InputStream stream = url.openStream()) {
            Samples.decode(stream.readAllBytes()).send("clip", voice);
        } catch (IOException | UnsupportedAudioFileException | SecurityException failure) {
            System.out.println("The sound " + url + " could not be loaded: " + failure);
        }
    }

    @Override
    public void play() {
        used = true;
        Page.send("play", voice, false);
    }

    @Override
    public void loop() {
        used = true;
        Page.send("play", voice, true);
    }

    @Override
    public void stop() {
        if (used) {
            Page.send("silence", voice);
        }
    }
}
