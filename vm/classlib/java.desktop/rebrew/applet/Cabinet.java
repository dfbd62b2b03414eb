package rebrew.applet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipOutputStream;

/** A cabinet, in which Microsoft's VM took its classes. The layout is that of [MS-CAB], section 2. */
final class Cabinet {
    private static final int SIGNATURE = 0x4643534d;
    private static final int CONTINUED = 3;
    private static final int HAS_RESERVES = 4;
    private static final int NAME_IS_UTF8 = 0x80;
    private static final int STORED = 0;
    private static final int MSZIP = 1;
    private static final int LZX = 3;
    private static final int LARGEST_BLOCK = 1 << 15;
    /** Of the folders together, and again of the files, which may overlap. */
    private static final int LARGEST_CONTENTS = 64 << 20;

    private record Block(int start, int packedSize, int size) {}

    private final ByteBuffer bytes;
    private int blockReserve;
    private int room = LARGEST_CONTENTS;

    private Cabinet(ByteBuffer bytes) {
        this.bytes = bytes;
    }

    /** Gives any other file as it is. A cabinet's files are compressed together, so all are unpacked at once. */
    static byte[] asZip(URL url, byte[] file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        if (file.length < Integer.BYTES || bytes.getInt(0) != SIGNATURE) {
            return file;
        }
        try {
            return new Cabinet(bytes).repack();
        } catch (IndexOutOfBoundsException | BufferUnderflowException | IllegalArgumentException outside) {
            throw new ZipException(url + " is a damaged cabinet: it is cut short, or points outside itself");
        } catch (DataFormatException fault) {
            throw new ZipException(url + " is a cabinet that cannot be read: " + fault.getMessage());
        }
    }

    private byte[] repack() throws IOException, DataFormatException {
        int flags = bytes.getChar(30);
        if ((flags & CONTINUED) != 0) {
            throw new DataFormatException("it is one part of a set");
        }
        int folderStart = 36;
        int folderSize = 8;
        if ((flags & HAS_RESERVES) != 0) {
            folderStart += 4 + bytes.getChar(36);
            folderSize += bytes.get(38) & 0xff;
            blockReserve = bytes.get(39) & 0xff;
        }
        byte[][] folders = new byte[bytes.getChar(26)][];
        for (int index = 0; index < folders.length; index++) {
            folders[index] = unpackFolder(folderStart + index * folderSize);
        }
        room = LARGEST_CONTENTS;
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(file)) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            Set<String> names = new HashSet<>();
            bytes.position(bytes.getInt(16));
            for (int left = bytes.getChar(28); left > 0; left--) {
                int size = take(bytes.getInt());
                int offset = bytes.getInt();
                byte[] folder = folders[bytes.getChar()];
                String name = readName();
                if (names.add(name)) {
                    zip.putNextEntry(new ZipEntry(name));
                    zip.write(folder, offset, size);
                }
            }
        }
        return file.toByteArray();
    }

    /** Passes over the date and the time, too. */
    private String readName() {
        bytes.getInt();
        boolean isUtf8 = (bytes.getChar() & NAME_IS_UTF8) != 0;
        int start = bytes.position();
        int length = 0;
        while (bytes.get() != 0) {
            length++;
        }
        return new String(bytes.array(), start, length, isUtf8 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
    }

    private int take(int size) throws DataFormatException {
        if (size < 0 || size > room) {
            throw new DataFormatException(
                    "its contents are larger than the limit of " + (LARGEST_CONTENTS >> 20) + " MB");
        }
        room -= size;
        return size;
    }

    private byte[] unpackFolder(int header) throws DataFormatException {
        List<Block> blocks = new ArrayList<>();
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        int size = 0;
        int offset = bytes.getInt(header);
        for (int left = bytes.getChar(header + 4); left > 0; left--) {
            Block block = new Block(offset + 8 + blockReserve, bytes.getChar(offset + 4), bytes.getChar(offset + 6));
            // Folders may share blocks, so reading one counts against the limit even if it holds nothing.
            take(Math.max(block.size(), 8 + block.packedSize()));
            int checksum = checksum(offset + 4, 4, checksum(block.start(), block.packedSize(), 0));
            if (bytes.getInt(offset) != 0 && blockReserve == 0 && bytes.getInt(offset) != checksum) {
                throw new DataFormatException("a block does not match its checksum");
            }
            blocks.add(block);
            packed.write(bytes.array(), block.start(), block.packedSize());
            size += block.size();
            offset = block.start() + block.packedSize();
        }
        int method = bytes.getChar(header + 6);
        return switch (method & 0xf) {
            case STORED -> packed.toByteArray();
            case MSZIP -> inflate(blocks, size);
            case LZX -> new Lzx(packed.toByteArray(), method >> 8 & 0x1f).unpack(size);
            default -> throw new DataFormatException("it is compressed with neither MSZIP nor LZX");
        };
    }

    private int checksum(int start, int length, int seed) {
        int sum = seed;
        int offset = start;
        for (; offset + Integer.BYTES <= start + length; offset += Integer.BYTES) {
            sum ^= bytes.getInt(offset);
        }
        int rest = 0;
        for (; offset < start + length; offset++) {
            rest = rest << 8 | bytes.get(offset) & 0xff;
        }
        return sum ^ rest;
    }

    /** Each block is "CK" and a deflate stream of its own, which may refer to the block before. */
    private byte[] inflate(List<Block> blocks, int size) throws DataFormatException {
        byte[] contents = new byte[size];
        Inflater inflater = new Inflater(true);
        try {
            int filled = 0;
            for (Block block : blocks) {
                inflater.reset();
                int history = Math.min(filled, LARGEST_BLOCK);
                inflater.setDictionary(contents, filled - history, history);
                inflater.setInput(bytes.array(), block.start() + 2, block.packedSize() - 2);
                if (inflater.inflate(contents, filled, block.size()) != block.size()) {
                    throw new DataFormatException("a block is shorter than it says");
                }
                filled += block.size();
            }
        } finally {
            inflater.end();
        }
        return contents;
    }
}
