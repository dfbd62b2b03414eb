package rebrew.bridge;

/** Lines on which messages from JavaScript arrive, in order. One thread reads each line. */
final class Mailbox {
    private Mailbox() {}

    static native int open();

    static native void close(int line);

    /** Waits, ignoring interrupts, for a message, and gives at most so much of it. Null once the line is closed. */
    static native int[] take(int line, int mostWords);
}
