package rebrew.applet;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Says what a file that should have been a class or an archive seems to be instead. */
final class Contents {
    private static final int GLIMPSE = 16;

    private Contents() {}

    static String describe(byte[] file) {
        if (file.length == 0) {
            return "it is empty";
        }
        int length = Math.min(file.length, GLIMPSE);
        if (new String(file, 0, length, StandardCharsets.ISO_8859_1).trim().startsWith("<")) {
            return "it is a web page, perhaps the server's error page";
        }
        String start = HexFormat.ofDelimiter(" ").formatHex(file, 0, Math.min(length, 4));
        if (start.equals("ca fe d0 0d") || start.startsWith("1f 8b")) {
            return "it is packed with Pack200 or gzip, which Java 8's unpack200 undoes";
        }
        return "it starts with the bytes " + start;
    }
}
