package rebrew.legacy;

import java.util.Base64;
import java.util.HexFormat;

/** The part of JAXB that programs for Java 6 and 7 used for want of java.util.Base64. */
public final class DatatypeConverter {
    private DatatypeConverter() {}

    public static String printBase64Binary(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    public static byte[] parseBase64Binary(String text) {
        return Base64.getMimeDecoder().decode(text);
    }

    public static String printHexBinary(byte[] bytes) {
        return HexFormat.of().withUpperCase().formatHex(bytes);
    }

    public static byte[] parseHexBinary(String text) {
        return HexFormat.of().parseHex(text);
    }
}
