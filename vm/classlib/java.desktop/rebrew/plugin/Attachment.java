package rebrew.plugin;

import java.util.zip.Adler32;
import java.util.zip.CRC32;

/** What many requests share, such as a font. It is sent again only if the plug-in no longer has it. */
public final class Attachment {
    private final byte[] bytes;
    private final int[] hash;

    public Attachment(Values values) {
        bytes = values.toBytes();
        CRC32 first = new CRC32();
        Adler32 second = new Adler32();
        first.update(bytes);
        second.update(bytes);
        hash = new int[] {(int) first.getValue(), (int) second.getValue()};
    }

    void addTo(Values request, boolean whole) {
        request.add(hash).addArray(bytes, 0, whole ? bytes.length : 0);
    }
}
