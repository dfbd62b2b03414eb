package rebrew.page;

import java.nio.ByteBuffer;

/** A name followed by values, each a tag byte and then an int or a counted run of UTF-16 units or bytes, big-endian. */
public final class Message {
    private static final byte NUMBER = 0;
    private static final byte TEXT = 1;
    private static final byte BYTES = 2;

    private final ByteBuffer values;
    private final String name;

    Message(byte[] bytes) {
        values = ByteBuffer.wrap(bytes);
        name = nextText();
    }

    String name() {
        return name;
    }

    public boolean hasNext() {
        return values.hasRemaining();
    }

    public int nextNumber() {
        expect(NUMBER);
        return values.getInt();
    }

    public boolean nextFlag() {
        return nextNumber() != 0;
    }

    public String nextText() {
        expect(TEXT);
        char[] text = new char[values.getInt()];
        for (int i = 0; i < text.length; i++) {
            text[i] = values.getChar();
        }
        return new String(text);
    }

    public byte[] nextBytes() {
        expect(BYTES);
        byte[] bytes = new byte[values.getInt()];
        values.get(bytes);
        return bytes;
    }

    private void expect(byte tag) {
        if (values.get() != tag) {
            throw new IllegalStateException("the page's message \"" + name + "\" has a value of the wrong type");
        }
    }

    /** Values are Integers, Booleans (sent as 0 or 1), Strings and arrays of bytes. */
    static byte[] encode(String name, Object... values) {
        int size = sizeOf(name);
        for (Object value : values) {
            size += sizeOf(value);
        }
        ByteBuffer bytes = ByteBuffer.allocate(size);
        put(bytes, name);
        for (Object value : values) {
            put(bytes, value);
        }
        return bytes.array();
    }

    private static int sizeOf(Object value) {
        int contents = value instanceof byte[] bytes ? bytes.length : 0;
        return 1 + Integer.BYTES + (value instanceof String text ? text.length() * Character.BYTES : contents);
    }

    private static void put(ByteBuffer bytes, Object value) {
        if (value instanceof String text) {
            bytes.put(TEXT).putInt(text.length());
            for (int i = 0; i < text.length(); i++) {
                bytes.putChar(text.charAt(i));
            }
        } else if (value instanceof byte[] contents) {
            bytes.put(BYTES).putInt(contents.length).put(contents);
        } else if (value instanceof Boolean flag) {
            bytes.put(NUMBER).putInt(flag ? 1 : 0);
        } else {
            bytes.put(NUMBER).putInt((Integer) value);
        }
    }
}
