package rebrew.compiler;

/** A diagnostic. Its positions are offsets in the file's text, or -1 where it has none. */
record Problem(String severity, String file, long position, long start, long end, String message) {
    static Problem error(String file, long start, long end, String message) {
        return new Problem("error", file, start, start, end, message);
    }
}
