package rebrew.image;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javax.imageio.IIOException;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;
import javax.imageio.plugins.jpeg.JPEGQTable;
import javax.imageio.stream.ImageInputStream;

/** Copies one JPEG image out of a longer stream, by its markers (ITU-T T.81, annex B). */
public final class JpegStream {
    private static final int HUFFMAN_TABLE = 0xc4;
    private static final int FIRST_RESTART = 0xd0;
    private static final int START_OF_IMAGE = 0xd8;
    private static final int END_OF_IMAGE = 0xd9;
    private static final int START_OF_SCAN = 0xda;
    private static final int QUANTIZATION_TABLE = 0xdb;

    private final ImageInputStream input;
    private final ByteArrayOutputStream copy = new ByteArrayOutputStream();
    private final byte[] buffer = new byte[4096];
    private int position;
    private int limit;
    private boolean truncated;

    public JpegStream(ImageInputStream input) {
        this.input = input;
    }

    /** Reads through the first scan's header. Returns false if the image ends first, and so holds only tables. */
    public boolean readHeader() throws IOException {
        int first = next();
        int second = next();
        if (first != 0xff || second != START_OF_IMAGE) {
            throw new IIOException(
                    String.format("Not a JPEG file: starts with 0x%02x 0x%02x", first & 0xff, second & 0xff));
        }
        return readThrough(START_OF_SCAN);
    }

    public void readRest() throws IOException {
        readThrough(END_OF_IMAGE);
    }

    /** Whether the input ended too soon. An end marker has then been added. */
    public boolean truncated() {
        return truncated;
    }

    /** What has been read so far, after some other bytes. */
    public byte[] bytesAfter(byte[] prefix) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream(prefix.length + copy.size());
        all.write(prefix);
        copy.writeTo(all);
        return all.toByteArray();
    }

    private boolean readThrough(int wanted) throws IOException {
        int marker = 0;
        while (marker != wanted && marker != END_OF_IMAGE && !truncated) {
            marker = nextMarker();
            boolean standsAlone = marker <= 1 || (marker >= FIRST_RESTART && marker <= END_OF_IMAGE);
            for (int left = standsAlone ? 0 : (next() << 8 | next()) - 2; left > 0 && !truncated; left--) {
                next();
            }
        }
        if (truncated) {
            copy.write(0xff);
            copy.write(END_OF_IMAGE);
        }
        input.seek(input.getStreamPosition() - (limit - position));
        position = limit;
        return marker == wanted;
    }

    private int nextMarker() throws IOException {
        int value = 0;
        while (value != 0xff && !truncated) {
            int start = position;
            while (position < limit && buffer[position] != -1) {
                position++;
            }
            copy.write(buffer, start, position - start);
            value = next();
        }
        while (value == 0xff) {
            value = next();
        }
        return value;
    }

    private int next() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(input.read(buffer), 0);
            truncated |= limit == 0;
        }
        if (truncated) {
            return -1;
        }
        copy.write(buffer[position]);
        return buffer[position++] & 0xff;
    }

    /** A stream that holds only these tables. Any of the arrays may be null. */
    public static byte[] ofTables(JPEGQTable[] quantization, JPEGHuffmanTable[] dc, JPEGHuffmanTable[] ac) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writeWord(out, 0xff00 | START_OF_IMAGE);
        for (int slot = 0; quantization != null && slot < Math.min(quantization.length, 4); slot++) {
            writeQuantization(out, slot, quantization[slot].getTable());
        }
        for (int slot = 0; dc != null && slot < 4; slot++) {
            if (slot < dc.length) {
                writeHuffman(out, slot, dc[slot]);
            }
            if (slot < ac.length) {
                writeHuffman(out, 0x10 | slot, ac[slot]);
            }
        }
        writeWord(out, 0xff00 | END_OF_IMAGE);
        return out.toByteArray();
    }

    private static void writeQuantization(ByteArrayOutputStream out, int slot, int[] table) {
        boolean wide = false;
        for (int step : table) {
            wide |= step > 255;
        }
        writeWord(out, 0xff00 | QUANTIZATION_TABLE);
        writeWord(out, wide ? 131 : 67);
        out.write(wide ? 0x10 | slot : slot);
        // In zigzag order: along each diagonal, upwards and downwards by turns.
        for (int diagonal = 0; diagonal < 15; diagonal++) {
            for (int along = Math.max(0, diagonal - 7); along <= Math.min(diagonal, 7); along++) {
                int row = diagonal % 2 == 0 ? diagonal - along : along;
                int step = table[row * 8 + diagonal - row];
                if (wide) {
                    out.write(step >> 8);
                }
                out.write(step);
            }
        }
    }

    private static void writeHuffman(ByteArrayOutputStream out, int selector, JPEGHuffmanTable table) {
        short[] counts = table.getLengths();
        short[] symbols = table.getValues();
        writeWord(out, 0xff00 | HUFFMAN_TABLE);
        writeWord(out, 19 + symbols.length);
        out.write(selector);
        for (int length = 0; length < 16; length++) {
            out.write(length < counts.length ? counts[length] : 0);
        }
        for (short symbol : symbols) {
            out.write(symbol);
        }
    }

    private static void writeWord(ByteArrayOutputStream out, int word) {
        out.write(word >> 8);
        out.write(word);
    }
}
