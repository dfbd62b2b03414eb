package rebrew.applet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.DataFormatException;

/** Decompresses one folder of a cabinet from LZX, as [MS-PATCH] section 2 describes it. */
final class Lzx {
    private static final int FRAME = 1 << 15;
    private static final int LITERALS = 256;
    private static final int LONGEST_CODE = 16;
    private static final int VERBATIM = 1;
    private static final int ALIGNED = 2;
    private static final int UNCOMPRESSED = 3;
    /** For windows of 2 to the 15 bytes, and on to 2 to the 21. */
    private static final int[] POSITION_SLOTS = {30, 32, 34, 36, 38, 42, 50};

    /** A canonical Huffman code. */
    private final class Code {
        private final int[] counts = new int[LONGEST_CODE + 1];
        private final int[] symbols;

        Code(byte[] lengths) {
            symbols = new int[lengths.length];
            for (byte length : lengths) {
                counts[length]++;
            }
            int[] next = new int[LONGEST_CODE + 2];
            for (int length = 1; length <= LONGEST_CODE; length++) {
                next[length + 1] = next[length] + counts[length];
            }
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] != 0) {
                    symbols[next[lengths[symbol]]++] = symbol;
                }
            }
        }

        int read() throws DataFormatException {
            int rank = 0;
            int shorter = 0;
            for (int length = 1; length <= LONGEST_CODE; length++) {
                rank = rank << 1 | bits(1);
                if (rank < counts[length]) {
                    return symbols[shorter + rank];
                }
                rank -= counts[length];
                shorter += counts[length];
            }
            throw new DataFormatException("its LZX data is garbled");
        }
    }

    private final ByteBuffer input;
    private final int[] positionBases;
    /** These two are sent as differences from the block before. */
    private final byte[] mainLengths;
    private final byte[] matchLengths = new byte[249];
    private final int[] recentOffsets = {1, 1, 1};
    private int word;
    private int bitsLeft;
    private byte[] output;
    private int filled;

    Lzx(byte[] packed, int windowBits) throws DataFormatException {
        if (windowBits < 15 || windowBits > 21) {
            throw new DataFormatException("its LZX window has an impossible size");
        }
        input = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
        positionBases = new int[POSITION_SLOTS[windowBits - 15]];
        for (int slot = 1; slot < positionBases.length; slot++) {
            positionBases[slot] = positionBases[slot - 1] + (1 << extraBits(slot - 1));
        }
        mainLengths = new byte[LITERALS + 8 * positionBases.length];
    }

    private static int extraBits(int slot) {
        return Math.min(Math.max(slot / 2 - 1, 0), 17);
    }

    private int bits(int count) {
        int value = 0;
        for (int left = count; left > 0; left--) {
            if (bitsLeft == 0) {
                word = input.getChar();
                bitsLeft = Character.SIZE;
            }
            value = value << 1 | word >> --bitsLeft & 1;
        }
        return value;
    }

    byte[] unpack(int size) throws DataFormatException {
        output = new byte[size];
        int translationSize = size > 0 && bits(1) == 1 ? bits(32) : 0;
        while (filled < size) {
            int type = bits(3);
            int length = bits(24);
            switch (type) {
            case VERBATIM, ALIGNED -> decodeBlock(type == ALIGNED, Math.min(filled + length, size));
            case UNCOMPRESSED -> copyBlock(Math.min(length, size - filled));
            default -> throw new DataFormatException("an LZX block is of an unknown type");
            }
        }
        for (int start = 0; translationSize != 0 && start < size; start += FRAME) {
            restoreCalls(start, Math.min(start + FRAME, size), translationSize);
        }
        return output;
    }

    private void copyBlock(int length) {
        bits(bitsLeft == 0 ? Character.SIZE : bitsLeft);
        for (int index = 0; index < recentOffsets.length; index++) {
            recentOffsets[index] = input.getInt();
        }
        input.get(output, filled, length);
        filled += length;
        if (length % 2 != 0 && input.hasRemaining()) {
            input.get();
        }
    }

    private Code readPlainCode(int symbols, int bitsEach) {
        byte[] lengths = new byte[symbols];
        for (int symbol = 0; symbol < symbols; symbol++) {
            lengths[symbol] = (byte) bits(bitsEach);
        }
        return new Code(lengths);
    }

    private void readLengths(byte[] lengths, int start, int end) throws DataFormatException {
        Code differences = readPlainCode(20, 4);
        for (int symbol = start; symbol < end;) {
            int step = differences.read();
            int run = step == 17 ? 4 + bits(4) : step == 18 ? 20 + bits(5) : step == 19 ? 4 + bits(1) : 1;
            int difference = step == 19 ? differences.read() : step;
            int length = step == 17 || step == 18 ? 0 : Math.floorMod(lengths[symbol] - difference, 17);
            Arrays.fill(lengths, symbol, Math.min(symbol + run, lengths.length), (byte) length);
            symbol += run;
        }
    }

    private void decodeBlock(boolean isAligned, int end) throws DataFormatException {
        Code lowBits = isAligned ? readPlainCode(8, 3) : null;
        readLengths(mainLengths, 0, LITERALS);
        readLengths(mainLengths, LITERALS, mainLengths.length);
        readLengths(matchLengths, 0, matchLengths.length);
        Code main = new Code(mainLengths);
        Code longMatches = new Code(matchLengths);
        while (filled < end) {
            int frame = filled / FRAME;
            int symbol = main.read();
            if (symbol < LITERALS) {
                output[filled++] = (byte) symbol;
            } else {
                int length = 2 + (symbol & 7) + ((symbol & 7) == 7 ? longMatches.read() : 0);
                int offset = readOffset((symbol - LITERALS) >> 3, lowBits);
                for (int stop = filled + length; filled < stop; filled++) {
                    output[filled] = output[filled - offset];
                }
            }
            // Each frame starts at a whole word.
            if (filled / FRAME != frame) {
                bitsLeft = 0;
            }
        }
    }

    private int readOffset(int slot, Code lowBits) throws DataFormatException {
        int offset;
        if (slot < recentOffsets.length) {
            offset = recentOffsets[slot];
            recentOffsets[slot] = recentOffsets[0];
        } else {
            int count = extraBits(slot);
            int extra = lowBits != null && count >= 3 ? bits(count - 3) << 3 | lowBits.read() : bits(count);
            offset = positionBases[slot] + extra - 2;
            System.arraycopy(recentOffsets, 0, recentOffsets, 1, 2);
        }
        recentOffsets[0] = offset;
        return offset;
    }

    /** The compressor took each E8 byte for an x86 call, and made the four bytes after it absolute. */
    private void restoreCalls(int start, int end, int translationSize) {
        ByteBuffer bytes = ByteBuffer.wrap(output).order(ByteOrder.LITTLE_ENDIAN);
        for (int position = start; position < end - 10; position++) {
            if (output[position] == (byte) 0xe8) {
                int target = bytes.getInt(position + 1);
                if (target >= -position && target < translationSize) {
                    bytes.putInt(position + 1, target >= 0 ? target - position : target + translationSize);
                }
                position += Integer.BYTES;
            }
        }
    }
}
