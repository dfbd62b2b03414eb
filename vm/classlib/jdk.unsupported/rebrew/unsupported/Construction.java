package rebrew.unsupported;

/** Guards the two ways in which a program can get an object that no constructor of its class has prepared. */
public final class Construction {
    private Construction() {}

    /** Throws SecurityException if the VM relies on what a constructor of the class, or of a superclass, sets up. */
    public static native void checkUnconstructed(Class<?> type);
}
