package rebrew.host;

import static rebrew.host.SystemCalls.CURRENT_POSITION;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.internal.vm.annotation.Hidden;

/** Open files, with the exceptions and the messages of java.io. A closed stream has the descriptor -1. */
public final class Descriptors {
    private Descriptors() {}

    @Hidden
    public static int open(String path, int flags) throws FileNotFoundException {
        int result = Paths.open(Paths.encode(path), flags, 0666);
        if (result >= 0 && (flags & SystemCalls.WRITE) == 0 && new FileStatus(result).isDirectory()) {
            SystemCalls.close(result);
            result = Fault.IS_DIRECTORY;
        }
        if (result < 0) {
            throw new FileNotFoundException(path + " (" + Fault.describe(result) + ")");
        }
        return result;
    }

    /** Gives -1 at the end. */
    @Hidden
    public static int read(int descriptor, byte[] bytes, int offset, int length) throws IOException {
        if (isEmptyRange(bytes, offset, length)) {
            return 0;
        }
        int count = SystemCalls.read(
                checkOpen(descriptor), bytes, offset, length, CURRENT_POSITION, SystemCalls.NO_DEADLINE);
        return count == 0 ? -1 : Fault.check(count);
    }

    @Hidden
    public static int readByte(int descriptor) throws IOException {
        byte[] one = new byte[1];
        return read(descriptor, one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Hidden
    public static void write(int descriptor, byte[] bytes, int offset, int length) throws IOException {
        int written = 0;
        while (!isEmptyRange(bytes, offset + written, length - written)) {
            written += Fault.check(SystemCalls.write(
                    checkOpen(descriptor), bytes, offset + written, length - written, CURRENT_POSITION));
        }
    }

    @Hidden
    public static long position(int descriptor) throws IOException {
        return Fault.check(SystemCalls.seek(checkOpen(descriptor), CURRENT_POSITION));
    }

    @Hidden
    public static void seek(int descriptor, long position) throws IOException {
        checkOpen(descriptor);
        Fault.check(position < 0 ? Fault.INVALID : SystemCalls.seek(descriptor, position));
    }

    @Hidden
    public static FileStatus status(int descriptor) throws IOException {
        FileStatus status = new FileStatus(checkOpen(descriptor));
        Fault.check(status.outcome);
        return status;
    }

    /** Zero for a stream, which has no length. */
    @Hidden
    public static long length(int descriptor) throws IOException {
        FileStatus status = status(descriptor);
        return status.isRegularFile() ? status.size() : 0;
    }

    @Hidden
    public static int checkOpen(int descriptor) throws IOException {
        if (descriptor == -1) {
            throw new IOException("Stream Closed");
        }
        return descriptor;
    }

    /** Reads the rest and closes the descriptor. A fault in the descriptor's place is thrown. */
    public static byte[] drain(int descriptor) throws IOException {
        Fault.check(descriptor);
        try {
            byte[] bytes = new byte[256];
            int size = 0;
            for (int count; (count = read(descriptor, bytes, size, bytes.length - size)) > 0;) {
                size += count;
                bytes = size == bytes.length ? Arrays.copyOf(bytes, size * 2) : bytes;
            }
            return Arrays.copyOf(bytes, size);
        } finally {
            SystemCalls.close(descriptor);
        }
    }

    /** The host's whole answer about a topic that takes no question. */
    public static byte[] ask(int topic) {
        try {
            return drain(SystemCalls.request(topic, new byte[0]));
        } catch (IOException e) {
            throw new UncheckedIOException("The host did not answer", e);
        }
    }

    /** Splits a list whose items are each followed by a zero byte. */
    public static List<byte[]> split(byte[] list) {
        List<byte[]> items = new ArrayList<>();
        for (int start = 0, end = 0; end < list.length; end++) {
            if (list[end] == 0) {
                items.add(Arrays.copyOfRange(list, start, end));
                start = end + 1;
            }
        }
        return items;
    }

    @Hidden
    private static boolean isEmptyRange(byte[] bytes, int offset, int length) {
        if (bytes == null) {
            throw new NullPointerException();
        }
        if (offset < 0 || length < 0 || length > bytes.length - offset) {
            throw new IndexOutOfBoundsException();
        }
        return length == 0;
    }
}
