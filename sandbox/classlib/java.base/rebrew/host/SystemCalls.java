package rebrew.host;

/**
 * The few natives under all input and output. They make no security checks. A result below zero is a {@link Fault}, and
 * a call that has to wait blocks only its own thread. Paths are UTF-8. sandbox/volume.h holds the same numbers.
 */
public final class SystemCalls {
    public static final int READ = 1;
    public static final int WRITE = 2;
    public static final int CREATE = 4;
    public static final int EXCLUSIVE = 8;
    public static final int TRUNCATE = 16;
    public static final int APPEND = 32;
    public static final int NO_FOLLOW = 64;
    /** Opens a folder as the list of its names, each followed by a zero byte. */
    public static final int LIST = 128;

    public static final int MAKE_DIRECTORY = 0;
    public static final int REMOVE_FILE = 1;
    public static final int REMOVE_DIRECTORY = 2;
    public static final int SET_MODE = 3;
    /** Takes the times of access and of modification, in microseconds. */
    public static final int SET_TIMES = 4;

    public static final int HTTP = 0;
    public static final int MESSAGE = 1;
    public static final int TIME_ZONE = 2;
    public static final int ENVIRONMENT = 3;
    public static final int PLUGIN = 4;

    public static final long CURRENT_POSITION = -1;
    public static final double NO_DEADLINE = Double.POSITIVE_INFINITY;

    private SystemCalls() {}

    /** The absolute path, without "." and "..". */
    public static native byte[] normalize(byte[] path);

    public static native int open(byte[] path, int flags, int mode);

    static native int status(byte[] path, boolean followLinks, long[] result);

    public static native int change(byte[] path, int change, long first, long second);

    public static native int rename(byte[] path, byte[] target);

    /**
     * Without an array, {@code offset} is an address. Gives zero at the end, and {@link Fault#WOULD_BLOCK} once the
     * deadline, on the clock of {@link #now}, has passed.
     */
    public static native int read(
            int descriptor, byte[] array, long offset, int length, long position, double deadline);

    public static native int write(int descriptor, byte[] array, long offset, int length, long position);

    static native int describe(int descriptor, long[] result);

    /** The path by which the file was opened. */
    public static native byte[] pathOf(int descriptor);

    /** Gives the position, after moving to the one given unless that is {@link #CURRENT_POSITION}. */
    public static native long seek(int descriptor, long position);

    public static native int resize(int descriptor, long size);

    public static native int sync(int descriptor);

    public static native int close(int descriptor);

    public static native long map(int descriptor, int mode, long position, long size);

    public static native int force(long address);

    public static native int unmap(long address);

    public static native long totalSpace();

    public static native long freeSpace();

    /** Monotonic milliseconds. */
    public static native double now();

    /** Asks the host about a topic, and gives a descriptor from which to read the answer. */
    public static native int request(int topic, byte[] bytes);

    static native int post(int kind, byte[] bytes, int[] pixels, int offset, int scan, int width, int height);

    static native void deny(int action, String target);
}
