package rebrew.applet;

import java.applet.AudioClip;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import rebrew.page.Page;
import rebrew.security.Compartment;
import rebrew.sound.PageAudioClip;
import sun.awt.AppContext;
import sun.awt.SunToolkit;

/** The applets that share statics, and their threads, class loader, event queue and sounds. */
@SuppressWarnings("removal")
final class AppletGroup extends Compartment {
    final AppletClassLoader loader;
    final PageScripts scripts;
    private final Map<String, AudioClip> clips = new ConcurrentHashMap<>();
    private AppContext context;

    AppletGroup(AppletTag tag) {
        super(tag.codeBase() + "-threadGroup");
        // Below the toolkit's threads, so that a busy applet cannot keep input and frames waiting.
        setMaxPriority(Thread.NORM_PRIORITY + 1);
        loader = new AppletClassLoader(tag);
        scripts = new PageScripts(this);
    }

    /** Must run in one of this group's threads, from which the context takes its group and class loader. */
    void enter() {
        synchronized (clips) {
            if (context == null) {
                context = SunToolkit.createNewAppContext();
            }
        }
    }

    AudioClip clip(URL url) {
        return clips.computeIfAbsent(url.toString(), key -> new PageAudioClip(url));
    }

    /** Closes the windows, silences the clips and stops the threads that the applets left behind. */
    void dispose() {
        scripts.close();
        for (AudioClip clip : clips.values()) {
            clip.stop();
        }
        Page.startService("AppletGroup-Disposer", context::dispose);
    }

    @Override
    protected void exit() {
        AppletRun run = Ownership.current();
        if (run != null) {
            run.end();
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        if (!(failure instanceof ThreadDeath)) {
            Console.report("Exception in thread \"" + thread.getName() + "\" ", failure);
            AppletRun run = Ownership.current();
            if (run != null) {
                run.noteUncaught(failure);
            }
        }
    }
}
