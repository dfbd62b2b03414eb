package sun.java2d.cmm.lcms;

import java.awt.color.CMMException;
import java.awt.color.ICC_Profile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import rebrew.plugin.Plugin;
import rebrew.plugin.PluginException;
import sun.java2d.cmm.Profile;

/** An ICC profile: a header, a table with each tag's signature, offset and size, and the tags (ICC.1, section 7). */
final class LCMSProfile extends Profile {
    private static final int HEADER_SIZE = 128;
    private static final int TABLE_START = HEADER_SIZE + 4;
    private static final int ENTRY_SIZE = 12;

    // Replaced whole, and never changed.
    private volatile byte[] bytes;

    LCMSProfile(byte[] bytes) {
        super(0);
        this.bytes = bytes;
    }

    static LCMSProfile checked(byte[] bytes) {
        if (!isReadable(bytes, 0)) {
            throw new IllegalArgumentException("Invalid profile data");
        }
        return new LCMSProfile(bytes);
    }

    /** Checks one of its tags too, unless the signature is zero. */
    private static boolean isReadable(byte[] profile, int signature) {
        try {
            return Plugin.COLOR.call(request -> request.add(LCMS.CHECK).addArray(profile).add(signature)).get() != 0;
        } catch (PluginException failure) {
            throw new CMMException(failure.getMessage());
        }
    }

    byte[] bytes() {
        return bytes;
    }

    byte[] tag(int signature) {
        byte[] data = signature == ICC_Profile.icSigHead ? Arrays.copyOf(bytes, HEADER_SIZE) : tags().get(signature);
        if (data == null) {
            throw new CMMException("ICC profile tag not found");
        }
        return data;
    }

    synchronized void setTag(int signature, byte[] data) {
        boolean isHeader = signature == ICC_Profile.icSigHead;
        // Any other tag starts with its type and four reserved bytes.
        if (data == null || data.length < (isHeader ? HEADER_SIZE : 8)) {
            throw new IllegalArgumentException("Can not write tag data.");
        }
        Map<Integer, byte[]> tags = tags();
        if (!isHeader) {
            tags.put(signature, data);
        }
        byte[] changed = assemble(isHeader ? data : bytes, tags);
        if (!isReadable(changed, isHeader ? 0 : signature)) {
            throw new IllegalArgumentException("Can not write tag data.");
        }
        bytes = changed;
    }

    private Map<Integer, byte[]> tags() {
        ByteBuffer profile = ByteBuffer.wrap(bytes);
        Map<Integer, byte[]> tags = new LinkedHashMap<>();
        for (int index = 0; index < profile.getInt(HEADER_SIZE); index++) {
            int entry = TABLE_START + index * ENTRY_SIZE;
            int offset = profile.getInt(entry + 4);
            int size = profile.getInt(entry + 8);
            if (offset > 0 && size > 0 && size <= profile.capacity() - offset) {
                tags.put(profile.getInt(entry), Arrays.copyOfRange(profile.array(), offset, offset + size));
            }
        }
        return tags;
    }

    private static byte[] assemble(byte[] header, Map<Integer, byte[]> tags) {
        int offset = TABLE_START + tags.size() * ENTRY_SIZE;
        int size = offset;
        for (byte[] data : tags.values()) {
            size = Math.addExact(size, padded(data));
        }
        ByteBuffer profile = ByteBuffer.allocate(size).put(header, 0, HEADER_SIZE).putInt(0, size).putInt(tags.size());
        for (Map.Entry<Integer, byte[]> tag : tags.entrySet()) {
            profile.putInt(tag.getKey()).putInt(offset).putInt(tag.getValue().length).put(offset, tag.getValue());
            offset += padded(tag.getValue());
        }
        return profile.array();
    }

    private static int padded(byte[] data) {
        return (data.length + 3) & ~3;
    }
}
