package rebrew.applet;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Gives a class that was written for Java 1.0 the number parsing of that release. Java 1.1 has the same class-file
 * version, so a class counts as older if it names nothing that is typical of later ones.
 */
final class FirstJava {
    private static final List<String> LATER_NAMES =
            List.of("java/awt/event/", "javax/", "java/text/", "java/io/Reader", "InnerClasses", "parseDouble");
    private static final String FLOAT_FROM_TEXT = "(Ljava/lang/String;)Ljava/lang/Float;";
    private static final String DOUBLE_FROM_TEXT = "(Ljava/lang/String;)Ljava/lang/Double;";

    /** The layout of JVMS 4.1, and the only tags of JVMS 4.4 that version 45 has. */
    private static final int COUNT_OFFSET = 8;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int STRING = 8;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;

    private final ByteBuffer file;
    /** Where each constant starts, and last where the pool ends. Zero for the indexes that are not used. */
    private final int[] offsets;
    private final ByteArrayOutputStream addedBytes = new ByteArrayOutputStream();
    private final DataOutputStream added = new DataOutputStream(addedBytes);
    private int count;

    private FirstJava(byte[] bytes) {
        file = ByteBuffer.wrap(bytes.clone());
        count = file.getChar(COUNT_OFFSET);
        offsets = new int[count + 1];
        int offset = COUNT_OFFSET + 2;
        for (int index = 1; index < count; index++) {
            offsets[index] = offset;
            int tag = file.get(offset);
            boolean isWide = tag == LONG || tag == DOUBLE;
            offset += tag == UTF8 ? 3 + file.getChar(offset + 1) : isWide ? 9 : tag == CLASS || tag == STRING ? 3 : 5;
            index += isWide ? 1 : 0;
        }
        offsets[count] = offset;
    }

    /** Takes a class of version 45. A damaged one comes back as it is, for the VM to say what is wrong with it. */
    static byte[] adapt(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        if (!text.contains(FLOAT_FROM_TEXT) && !text.contains(DOUBLE_FROM_TEXT)) {
            return bytes;
        }
        for (String name : LATER_NAMES) {
            if (text.contains(name)) {
                return bytes;
            }
        }
        try {
            return new FirstJava(bytes).redirectCalls();
        } catch (IndexOutOfBoundsException | IOException damaged) {
            return bytes;
        }
    }

    private byte[] redirectCalls() throws IOException {
        for (int offset : offsets) {
            if (offset != 0 && offset != end() && file.get(offset) == METHOD) {
                redirect(offset, "java/lang/Float.valueOf" + FLOAT_FROM_TEXT, "toFloat");
                redirect(offset, "java/lang/Double.valueOf" + DOUBLE_FROM_TEXT, "toDouble");
            }
        }
        file.putChar(COUNT_OFFSET, (char) count);
        return ByteBuffer.allocate(file.limit() + addedBytes.size())
                .put(file.array(), 0, end())
                .put(addedBytes.toByteArray())
                .put(file.array(), end(), file.limit() - end())
                .array();
    }

    private int end() {
        return offsets[offsets.length - 1];
    }

    private void redirect(int method, String original, String replacement) throws IOException {
        if (file.getChar(method + 1) >= offsets.length - 1) {
            return;
        }
        int nameAndType = follow(method + 3);
        String called = textAt(follow(method + 1) + 1) + "." + textAt(nameAndType + 1) + textAt(nameAndType + 3);
        if (called.equals(original)) {
            file.putChar(method + 1, add(CLASS, addText("rebrew/FirstNumbers")));
            file.putChar(method + 3, add(NAME_AND_TYPE, addText(replacement), file.getChar(nameAndType + 3)));
        }
    }

    /** Where the constant starts whose index stands at this offset. */
    private int follow(int offset) {
        return offsets[file.getChar(offset)];
    }

    private String textAt(int offset) {
        int text = follow(offset);
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.ISO_8859_1);
    }

    private char addText(String text) throws IOException {
        added.writeByte(UTF8);
        added.writeUTF(text);
        return (char) count++;
    }

    private char add(int tag, char... indexes) throws IOException {
        added.writeByte(tag);
        for (char index : indexes) {
            added.writeChar(index);
        }
        return (char) count++;
    }
}
