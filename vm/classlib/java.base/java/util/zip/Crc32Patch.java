package java.util.zip;

import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Adds a single byte by a look-up that compiled code can inline, where a native call would take ten times as long. */
@Patch(CRC32.class)
final class Crc32Patch {
    private static int[] remainders;

    @Alias private int crc;

    @Alias static native int update(int crc, int next);

    @Replace
    void update(int next) {
        int[] table = remainders != null ? remainders : listRemainders();
        crc = ~(table[(~crc ^ next) & 0xff] ^ ~crc >>> Byte.SIZE);
    }

    private static int[] listRemainders() {
        int[] table = new int[1 << Byte.SIZE];
        for (int index = 0; index < table.length; index++) {
            table[index] = ~update(~0, index);
        }
        remainders = table;
        return table;
    }
}
