package java.lang;

/** No signal ever reaches the VM, so there are no handlers to install. */
final class Terminator {
    private Terminator() {}

    static void setup() {}
}
