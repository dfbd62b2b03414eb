package sun.font;

import java.nio.charset.StandardCharsets;
import rebrew.library.LibraryFiles;

/** Which of the class library's faces has each character, from a table that scripts/setup/fonts.js writes. */
final class Fallbacks {
    private static final int PLANE_SIZE = 0x10000;

    private static volatile Fallbacks instance;

    private final byte[] faceOf = LibraryFiles.read("java.desktop", "rebrew/font/coverage.bin");
    private final String[] names =
            new String(faceOf, PLANE_SIZE, faceOf.length - PLANE_SIZE, StandardCharsets.ISO_8859_1).split(" ");

    private Fallbacks() {}

    /** Not made by the class's initialiser, so that a download that has failed is tried again. */
    static Fallbacks get() {
        if (instance == null) {
            instance = new Fallbacks();
        }
        return instance;
    }

    /** Zero if no face has it. */
    int faceOf(char character) {
        return faceOf[character];
    }

    int faceCount() {
        return names.length;
    }

    String nameOf(int face) {
        return names[face];
    }
}
