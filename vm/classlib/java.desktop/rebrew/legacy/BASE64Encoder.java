package rebrew.legacy;

import java.util.Base64;

public class BASE64Encoder extends CharacterEncoder {
    private static final int LINE_LENGTH = 76;
    private static final int BYTES_PER_LINE = 57;

    public BASE64Encoder() {}

    @Override
    public String encode(byte[] bytes) {
        String text = Base64.getMimeEncoder(LINE_LENGTH, new byte[] {'\n'}).encodeToString(bytes);
        return bytes.length > 0 && bytes.length % BYTES_PER_LINE == 0 ? text + "\n" : text;
    }
}
