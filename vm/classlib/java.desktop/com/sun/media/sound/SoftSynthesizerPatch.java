package com.sun.media.sound;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;
import javax.sound.midi.Soundbank;
import rebrew.library.LibraryFiles;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The instruments are the class library's, and are fetched when the first synthesiser opens. */
@Patch(SoftSynthesizer.class)
final class SoftSynthesizerPatch {
    @Alias private static Soundbank defaultSoundBank;

    @Replace
    public Soundbank getDefaultSoundbank() {
        synchronized (SoftSynthesizer.class) {
            if (defaultSoundBank == null) {
                byte[] file = LibraryFiles.read("java.desktop", "rebrew/sound/instruments.sf2");
                try {
                    defaultSoundBank = new SF2Soundbank(new ByteArrayInputStream(file));
                } catch (IOException damaged) {
                    throw new UncheckedIOException(damaged);
                }
            }
            return defaultSoundBank;
        }
    }

    /** The JDK looks in the user's preferences, which no visitor has. */
    @Replace
    private Properties getStoredProperties() {
        return new Properties();
    }
}
