package rebrew.applet;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.CodeSigner;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import rebrew.security.JarSignatures;

/** A jar or zip file held in memory. Only its directory is read at first, and each entry when it is asked for. */
final class Archive {
    private static final int END_SIGNATURE = 0x06054b50;
    private static final int END_SIZE = 22;
    private static final int END64_SIGNATURE = 0x06064b50;
    /** With the locator that follows it. */
    private static final int END64_SIZE = 76;
    private static final int EXTRA64_TAG = 1;
    /** A size or an offset that is found in the entry's Zip64 field. */
    private static final int IN_EXTRA64 = -1;
    private static final int ENTRY_SIGNATURE = 0x02014b50;
    private static final int ENTRY_SIZE = 46;
    private static final int LOCAL_SIGNATURE = 0x04034b50;
    private static final int LOCAL_SIZE = 30;
    private static final int LONGEST_COMMENT = 0xffff;
    private static final int LARGEST_ENTRY = 64 << 20;
    private static final int LARGEST_EXPANSION = 512 << 20;

    private record Entry(String name, int method, int checksum, int packedSize, int size, int localHeader) {}

    final URL url;
    private final ByteBuffer bytes;
    private final Map<String, Entry> entries = new HashMap<>();
    /** Sites written on Windows ask for names in the wrong letter case. */
    private final Map<String, Entry> entriesIgnoringCase = new HashMap<>();
    private Map<String, CodeSigner[]> signers = Map.of();

    Archive(URL url, byte[] file) throws ZipException {
        this.url = url;
        bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        try {
            readDirectory();
        } catch (IndexOutOfBoundsException outside) {
            throw damaged("its directory points outside the file");
        }
        long expansion = 0;
        for (Entry entry : entries.values()) {
            expansion += Integer.toUnsignedLong(entry.size());
        }
        if (expansion > LARGEST_EXPANSION) {
            throw new ZipException(url + " unpacks to more than the limit of " + (LARGEST_EXPANSION >> 20) + " MB");
        }
    }

    /** Throws if the archive is signed, and is no longer as its signer left it. */
    void checkSignature() throws IOException {
        try {
            signers = JarSignatures.verify(entries.keySet(), this::read);
        } catch (SecurityException | IllegalArgumentException mismatch) {
            throw new ZipException(url + " has been changed since it was signed: " + mismatch.getMessage());
        }
    }

    /** Null for an entry that is not signed. */
    CodeSigner[] signersOf(String name) {
        return signers.get(name);
    }

    private ZipException damaged(String cause) {
        return new ZipException(url + " is a damaged archive: " + cause);
    }

    private int unsignedShort(int offset) {
        return bytes.getChar(offset);
    }

    private int findEnd() throws ZipException {
        int last = bytes.limit() - END_SIZE;
        for (int offset = last; offset >= Math.max(0, last - LONGEST_COMMENT); offset--) {
            if (bytes.getInt(offset) == END_SIGNATURE) {
                return offset;
            }
        }
        if (bytes.limit() >= Integer.BYTES && bytes.getInt(0) == LOCAL_SIGNATURE) {
            throw damaged("it is cut short, before its directory");
        }
        throw new ZipException(url + " is not a jar or zip file: " + Contents.describe(bytes.array()));
    }

    /** The offsets are those of the .ZIP File Format Specification, sections 4.3.12 to 4.3.16. */
    private void readDirectory() throws ZipException {
        int end = findEnd();
        boolean isZip64 = end >= END64_SIZE && bytes.getInt(end - END64_SIZE) == END64_SIGNATURE;
        end -= isZip64 ? END64_SIZE : 0;
        int start = end - bytes.getInt(end + (isZip64 ? 40 : 12));
        int prefix = start - bytes.getInt(end + (isZip64 ? 48 : 16));
        for (int offset = start; offset < end;) {
            if (bytes.getInt(offset) != ENTRY_SIGNATURE) {
                throw damaged("its directory has a bad entry");
            }
            int nameLength = unsignedShort(offset + 28);
            String name = new String(bytes.array(), offset + ENTRY_SIZE, nameLength, StandardCharsets.UTF_8);
            int extra = offset + ENTRY_SIZE + nameLength;
            int comment = extra + unsignedShort(offset + 30);
            int[] extent = {bytes.getInt(offset + 24), bytes.getInt(offset + 20), bytes.getInt(offset + 42)};
            readExtra64(extent, extra, comment);
            Entry entry = new Entry(name.replace('\\', '/'), unsignedShort(offset + 10), bytes.getInt(offset + 16),
                    extent[1], extent[0], prefix + extent[2]);
            entries.put(entry.name(), entry);
            entriesIgnoringCase.put(entry.name().toLowerCase(Locale.ROOT), entry);
            offset = comment + unsignedShort(offset + 32);
        }
    }

    /** Section 4.5.3. A value of more than 32 bits is past every limit, and so is the mark that it leaves in place. */
    private void readExtra64(int[] extent, int start, int end) {
        int field = start;
        while (field + 4 <= end && unsignedShort(field) != EXTRA64_TAG) {
            field += 4 + unsignedShort(field + 2);
        }
        for (int index = 0, next = field + 4; index < extent.length && next + Long.BYTES <= end; index++) {
            if (extent[index] == IN_EXTRA64) {
                extent[index] = bytes.getInt(next + 4) == 0 ? bytes.getInt(next) : IN_EXTRA64;
                next += Long.BYTES;
            }
        }
    }

    private Entry find(String name) {
        Entry entry = entries.get(name);
        return entry != null ? entry : entriesIgnoringCase.get(name.toLowerCase(Locale.ROOT));
    }

    List<String> names() {
        return List.copyOf(entries.keySet());
    }

    boolean contains(String name) {
        return find(name) != null;
    }

    boolean containsExactly(String name) {
        return entries.containsKey(name);
    }

    /** The address that the JDK would give an entry, which opens it here without another download. */
    URL addressOf(String name) {
        return ArchiveHandler.addressOf(this, name);
    }

    byte[] read(String name) throws IOException {
        Entry entry = find(name);
        if (entry == null) {
            throw new FileNotFoundException(url + " has no entry " + name);
        }
        if (Integer.compareUnsigned(entry.size(), LARGEST_ENTRY) > 0) {
            throw new ZipException(
                    name + " in " + url + " is larger than the limit of " + (LARGEST_ENTRY >> 20) + " MB");
        }
        try {
            byte[] contents = unpack(entry);
            CRC32 checksum = new CRC32();
            checksum.update(contents);
            if ((int) checksum.getValue() != entry.checksum()) {
                throw damaged(name + " does not match its checksum");
            }
            return contents;
        } catch (IndexOutOfBoundsException outside) {
            throw damaged(name + " lies outside the file");
        } catch (DataFormatException garbled) {
            throw damaged(name + " cannot be inflated (" + garbled.getMessage() + ")");
        }
    }

    private byte[] unpack(Entry entry) throws ZipException, DataFormatException {
        int header = entry.localHeader();
        int start = header + LOCAL_SIZE + unsignedShort(header + 26) + unsignedShort(header + 28);
        byte[] contents = new byte[entry.size()];
        if (entry.method() == ZipEntry.STORED) {
            bytes.get(start, contents);
        } else if (entry.method() == ZipEntry.DEFLATED) {
            Inflater inflater = new Inflater(true);
            try {
                inflater.setInput(bytes.array(), start, entry.packedSize());
                inflater.inflate(contents);
            } finally {
                inflater.end();
            }
        } else {
            throw damaged(entry.name() + " uses the unknown compression method " + entry.method());
        }
        return contents;
    }

    /** The addresses, relative to this archive, of those that its manifest says it needs. */
    List<String> classPath() {
        if (!contains(JarFile.MANIFEST_NAME)) {
            return List.of();
        }
        try {
            Manifest manifest = new Manifest(new ByteArrayInputStream(read(JarFile.MANIFEST_NAME)));
            String value = manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return value == null || value.isBlank() ? List.of() : List.of(value.trim().split(" +"));
        } catch (IOException unreadable) {
            System.out.println("The manifest of " + url + " is ignored: " + unreadable.getMessage());
            return List.of();
        }
    }
}
