package jdk.internal.misc;

/** The machine as Unsafe describes it. Programs see 64-bit addresses, whatever the VM's own are. */
final class UnsafeConstants {
    static final int ADDRESS_SIZE0 = 8;
    static final int PAGE_SIZE = 4096;
    static final boolean BIG_ENDIAN = false;
    static final boolean UNALIGNED_ACCESS = true;

    /** Zero says that there is no persistent memory to write back to. */
    static final int DATA_CACHE_LINE_FLUSH_SIZE = 0;

    private UnsafeConstants() {}
}
