package com.sun.media.sound;

import com.sun.media.sound.DirectAudioDeviceProvider.DirectAudioDeviceInfo;
import java.lang.reflect.Constructor;
import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import javax.sound.sampled.AudioSystem;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(DirectAudioDeviceProvider.class)
final class DirectAudioDeviceProviderPatch {
    @Replace
    private static int nGetNumDevices() {
        return 1;
    }

    /** The constructor is private, since only JNI calls it in the JDK. */
    @Replace
    @SuppressWarnings("removal")
    private static DirectAudioDeviceInfo nNewDirectAudioDeviceInfo(int index) throws PrivilegedActionException {
        return AccessController.doPrivileged((PrivilegedExceptionAction<DirectAudioDeviceInfo>) () -> {
            Constructor<DirectAudioDeviceInfo> constructor = DirectAudioDeviceInfo.class.getDeclaredConstructor(
                    int.class, int.class, int.class, String.class, String.class, String.class, String.class);
            constructor.setAccessible(true);
            return constructor.newInstance(
                    index, 0, AudioSystem.NOT_SPECIFIED, "Java Sound Audio Engine", "Rebrew", "Web Audio", "1.0");
        });
    }
}
