package rebrew.host;

/** What is known of a file. The other members have meaning only when {@link #outcome} is zero. */
public final class FileStatus {
    private static final int KIND = 0170000;

    public final int outcome;
    private final long[] fields = new long[5];

    public FileStatus(byte[] path, boolean followLinks) {
        outcome = SystemCalls.status(path, followLinks, fields);
    }

    public FileStatus(int descriptor) {
        outcome = SystemCalls.describe(descriptor, fields);
    }

    public boolean exists() {
        return outcome == 0;
    }

    public boolean isDirectory() {
        return exists() && (mode() & KIND) == 0040000;
    }

    public boolean isRegularFile() {
        return exists() && (mode() & KIND) == 0100000;
    }

    /** {@code access} is a sum of 4 for reading, 2 for writing and 1 for running. The program owns every file. */
    public boolean allows(int access) {
        return exists() && (mode() >> 6 & access) == access;
    }

    public int mode() {
        return (int) fields[0];
    }

    /** For a stream, the count of bytes that can be read without blocking. */
    public long size() {
        return fields[1];
    }

    public long identity() {
        return fields[2];
    }

    public long modifiedNanos() {
        return fields[3];
    }

    public long accessedNanos() {
        return fields[4];
    }
}
