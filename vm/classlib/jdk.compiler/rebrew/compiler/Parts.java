package rebrew.compiler;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** A message is a row of parts, each a big-endian length and that many bytes. Text is UTF-8, and numbers are text. */
final class Parts {
    private Parts() {}

    static final class Reader {
        private final ByteBuffer message;

        Reader(byte[] message) {
            this.message = ByteBuffer.wrap(message);
        }

        byte[] bytes() {
            byte[] part = new byte[message.getInt()];
            message.get(part);
            return part;
        }

        String text() {
            return new String(bytes(), StandardCharsets.UTF_8);
        }

        int number() {
            return Integer.parseInt(text());
        }
    }

    static final class Writer {
        private final ByteArrayOutputStream message = new ByteArrayOutputStream();

        Writer add(Object... parts) {
            for (Object part : parts) {
                byte[] bytes = part instanceof byte[] given ? given : part.toString().getBytes(StandardCharsets.UTF_8);
                message.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                message.writeBytes(bytes);
            }
            return this;
        }

        byte[] toBytes() {
            return message.toByteArray();
        }
    }
}
