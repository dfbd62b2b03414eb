package rebrew.host;

import java.io.IOException;
import jdk.internal.vm.annotation.Hidden;

/** The results below zero of {@link SystemCalls}: Linux's error numbers, negated, and two of our own. */
public final class Fault {
    public static final int NOT_PERMITTED = -1;
    public static final int NOT_FOUND = -2;
    public static final int INPUT_OUTPUT = -5;
    public static final int NO_ACCESS = -13;
    public static final int EXISTS = -17;
    public static final int IS_DIRECTORY = -21;
    public static final int INVALID = -22;
    public static final int NO_SPACE = -28;
    public static final int NOT_SUPPORTED = -95;
    public static final int DENIED = -1000;
    public static final int WOULD_BLOCK = -1001;

    private Fault() {}

    /** The words that programs see on Linux. */
    public static String describe(int fault) {
        return switch (fault) {
            case NOT_PERMITTED -> "Operation not permitted";
            case NOT_FOUND -> "No such file or directory";
            case INPUT_OUTPUT -> "Input/output error";
            case -9 -> "Bad file descriptor";
            case NO_ACCESS -> "Permission denied";
            case EXISTS -> "File exists";
            case -18 -> "Invalid cross-device link";
            case -20 -> "Not a directory";
            case IS_DIRECTORY -> "Is a directory";
            case INVALID -> "Invalid argument";
            case -24 -> "Too many open files";
            case NO_SPACE -> "No space left on device";
            case -30 -> "Read-only file system";
            case -32 -> "Broken pipe";
            case -36 -> "File name too long";
            case -39 -> "Directory not empty";
            case -40 -> "Too many levels of symbolic links";
            case NOT_SUPPORTED -> "Operation not supported";
            default -> "Unknown error " + -fault;
        };
    }

    @Hidden
    public static int check(int result) throws IOException {
        if (result < 0) {
            throw new IOException(describe(result));
        }
        return result;
    }

    @Hidden
    public static long check(long result) throws IOException {
        return result < 0 ? check((int) result) : result;
    }
}
