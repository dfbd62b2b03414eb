package rebrew.legacy;

import java.io.IOException;
import java.util.Base64;

public class BASE64Decoder extends CharacterDecoder {
    public BASE64Decoder() {}

    @Override
    public byte[] decodeBuffer(String text) throws IOException {
        try {
            return Base64.getMimeDecoder().decode(text);
        } catch (IllegalArgumentException malformed) {
            throw new IOException(malformed.getMessage());
        }
    }
}
