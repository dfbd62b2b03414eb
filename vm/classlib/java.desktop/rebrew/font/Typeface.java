package rebrew.font;

import java.awt.FontFormatException;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.Map;
import rebrew.library.LibraryFiles;
import rebrew.plugin.Attachment;
import rebrew.plugin.Values;
import sun.java2d.Disposer;

/** One face of a TrueType file, held by FreeType. */
public final class Typeface {
    private static final Map<String, Typeface> BUNDLED = new HashMap<>();

    private final long handle;
    private final int index;
    private volatile SoftReference<Attachment> attachment = new SoftReference<>(null);

    private Typeface(long handle, int index) {
        this.handle = handle;
        this.index = index;
    }

    public static Typeface of(byte[] file, int index) throws FontFormatException {
        long handle = open(file, index);
        if (handle == 0) {
            throw new FontFormatException("The font is damaged, or has no TrueType outlines");
        }
        Typeface typeface = new Typeface(handle, index);
        Disposer.addObjectRecord(typeface, () -> release(handle));
        return typeface;
    }

    /** One of the class library's faces, which is fetched when it is first asked for. */
    public static Typeface bundled(String name) {
        synchronized (BUNDLED) {
            Typeface known = BUNDLED.get(name);
            if (known != null) {
                return known;
            }
        }
        // Outside the lock, so that text in other faces does not wait for the download.
        byte[] file = LibraryFiles.read("java.desktop", "rebrew/font/".concat(name).concat(".ttf"));
        synchronized (BUNDLED) {
            if (!BUNDLED.containsKey(name)) {
                long handle = file == null ? 0 : open(file, 0);
                if (handle == 0) {
                    throw new InternalError("The class library's font " + name + " is missing or damaged");
                }
                BUNDLED.put(name, new Typeface(handle, 0));
            }
            return BUNDLED.get(name);
        }
    }

    /** Zero if the file has no such face. */
    private static native long open(byte[] file, int index);

    private static native void release(long handle);

    /** Zero if the face has none. */
    public native int glyphOf(int codePoint);

    public native int glyphCount();

    public native int facesInFile();

    /** As in {@link java.awt.Font#getStyle}. */
    public native int style();

    public native String familyName();

    public native String styleName();

    private native byte[] file();

    /** The face as the shaping plug-in takes it. */
    Attachment attachment() {
        Attachment known = attachment.get();
        if (known == null) {
            known = new Attachment(new Values().addArray(file()).add(index));
            attachment = new SoftReference<>(known);
        }
        return known;
    }
}
