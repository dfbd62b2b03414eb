package rebrew.legacy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Bytes as lines of text. Early compilers name this class, where the methods were declared, in their calls. */
public abstract class CharacterEncoder {
    CharacterEncoder() {}

    /** Ends only the full lines with a line break. */
    public abstract String encode(byte[] bytes);

    /** Ends every line with a line break. */
    public String encodeBuffer(byte[] bytes) {
        String text = encode(bytes);
        return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }

    public String encode(ByteBuffer buffer) {
        return encode(restOf(buffer));
    }

    public String encodeBuffer(ByteBuffer buffer) {
        return encodeBuffer(restOf(buffer));
    }

    public void encode(byte[] bytes, OutputStream output) throws IOException {
        output.write(encode(bytes).getBytes(StandardCharsets.US_ASCII));
    }

    public void encodeBuffer(byte[] bytes, OutputStream output) throws IOException {
        output.write(encodeBuffer(bytes).getBytes(StandardCharsets.US_ASCII));
    }

    public void encode(InputStream input, OutputStream output) throws IOException {
        encode(input.readAllBytes(), output);
    }

    public void encodeBuffer(InputStream input, OutputStream output) throws IOException {
        encodeBuffer(input.readAllBytes(), output);
    }

    private static byte[] restOf(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}
