package rebrew.legacy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Lines of text as bytes. Early compilers name this class, where the methods were declared, in their calls. */
public abstract class CharacterDecoder {
    CharacterDecoder() {}

    public abstract byte[] decodeBuffer(String text) throws IOException;

    public byte[] decodeBuffer(InputStream input) throws IOException {
        return decodeBuffer(new String(input.readAllBytes(), StandardCharsets.ISO_8859_1));
    }

    public void decodeBuffer(InputStream input, OutputStream output) throws IOException {
        output.write(decodeBuffer(input));
    }

    public ByteBuffer decodeBufferToByteBuffer(String text) throws IOException {
        return ByteBuffer.wrap(decodeBuffer(text));
    }
}
