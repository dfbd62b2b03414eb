package rebrew.host;

import java.util.Arrays;
import java.util.Objects;

/** Messages to and from the JavaScript that embeds the VM. The two ends agree on what a kind means. */
public final class Channel {
    public record Message(int kind, byte[] bytes) {}

    private Channel() {}

    public static void post(int kind, byte[] bytes) {
        check(SystemCalls.post(kind, Objects.requireNonNull(bytes), null, 0, 0, 0, 0));
    }

    /** The host copies the rectangle, which must not be empty, straight from the array before this returns. */
    public static void post(int kind, byte[] bytes, int[] pixels, int offset, int scan, int width, int height) {
        check(SystemCalls.post(
                kind, Objects.requireNonNull(bytes), Objects.requireNonNull(pixels), offset, scan, width, height));
    }

    /** Blocks this thread, ignoring interrupts, until there is a message. */
    public static Message take() {
        byte[] bytes = Descriptors.ask(SystemCalls.MESSAGE);
        int kind = 0;
        for (int index = 0; index < Integer.BYTES; index++) {
            kind = kind << 8 | bytes[index] & 0xff;
        }
        return new Message(kind, Arrays.copyOfRange(bytes, Integer.BYTES, bytes.length));
    }

    private static void check(int result) {
        if (result < 0) {
            throw new IllegalArgumentException("The host refused a message: " + Fault.describe(result));
        }
    }
}
