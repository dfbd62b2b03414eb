import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;

/** Digests of every length around a block's, in pieces, and checksums a byte at a time. */
public class Digests {
    public static void main(String[] arguments) throws Exception {
        byte[] input = new byte[300_000];
        new Random(1).nextBytes(input);
        for (String name : List.of("SHA-1", "SHA-224", "SHA-256")) {
            MessageDigest all = MessageDigest.getInstance(name);
            MessageDigest each = MessageDigest.getInstance(name);
            for (int length = 0; length < 200; length++) {
                each.update(input, length % 7, length);
                all.update(((MessageDigest) each.clone()).digest());
                each.update(input, length, length / 2);
                all.update(each.digest());
            }
            System.out.println(name + " " + HexFormat.of().formatHex(all.digest(input)));
        }
        for (Checksum checksum : List.of(new CRC32(), new Adler32())) {
            checksum.update(input, 0, 100);
            for (int index = 0; index < 20_000; index++) {
                checksum.update(input[index] * 1001);
            }
            checksum.update(input, 5, 100);
            System.out.println(checksum.getValue());
        }
    }
}
