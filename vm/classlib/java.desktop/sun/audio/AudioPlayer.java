package sun.audio;

import java.io.InputStream;
import java.security.AccessController;
import java.security.PrivilegedAction;
import sun.awt.util.ThreadGroupUtils;

/** It is a Thread only because programs were compiled against one. */
@SuppressWarnings("removal")
public class AudioPlayer extends Thread {
    public static final AudioPlayer player =
            AccessController.doPrivileged((PrivilegedAction<AudioPlayer>) AudioPlayer::new);

    private AudioPlayer() {
        super(ThreadGroupUtils.getRootThreadGroup(), "Audio Player");
        setContextClassLoader(null);
    }

    public void start(InputStream stream) {
        AudioDevice.device.openChannel(stream);
    }

    public void stop(InputStream stream) {
        AudioDevice.device.closeChannel(stream);
    }
}
