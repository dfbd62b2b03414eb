package rebrew.bridge;

/** A call from JavaScript that Java cannot make. The caller gets a TypeError. */
@SuppressWarnings("serial")
final class Misuse extends IllegalArgumentException {
    Misuse(String message) {
        super(message);
    }
}
