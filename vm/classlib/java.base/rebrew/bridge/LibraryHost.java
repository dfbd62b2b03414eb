package rebrew.bridge;

/** The main class of a VM that JavaScript uses as a library. */
public final class LibraryHost {
    private LibraryHost() {}

    public static void main(String[] arguments) {
        Endpoint endpoint = new Endpoint(ClassLoader.getSystemClassLoader(), false);
        endpoint.offer(0, null);
        endpoint.serve();
    }
}
