package rebrew.packer;

/** A fault in the class library's sources, which the message explains. */
final class BuildError extends RuntimeException {
    private static final long serialVersionUID = 1;

    BuildError(String message) {
        super(message);
    }
}
