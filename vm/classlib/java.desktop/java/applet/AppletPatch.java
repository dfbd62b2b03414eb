package java.applet;

import java.net.URL;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.sound.PageAudioClip;

/** Clips made without a context play through the page too. */
@SuppressWarnings("removal")
@Patch(Applet.class)
final class AppletPatch {
    @Replace
    public static final AudioClip newAudioClip(URL url) {
        return new PageAudioClip(url);
    }
}
