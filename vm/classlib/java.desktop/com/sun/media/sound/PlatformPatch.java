package com.sun.media.sound;

import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The one device is the page's speaker. There are no ports, and no MIDI hardware. */
@Patch(Platform.class)
final class PlatformPatch {
    @Replace
    private static void loadLibraries() {}

    @Replace
    static boolean isDirectAudioEnabled() {
        return true;
    }
}
