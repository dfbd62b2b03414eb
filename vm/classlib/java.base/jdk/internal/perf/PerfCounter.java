package jdk.internal.perf;

/** The library's counters for jstat. Nothing can attach to this VM to read them, so they count nothing. */
public final class PerfCounter {
    private static final PerfCounter UNREAD = new PerfCounter();

    private PerfCounter() {}

    public static PerfCounter newPerfCounter(String name) {
        return UNREAD;
    }

    public static PerfCounter getFindClasses() {
        return UNREAD;
    }

    public static PerfCounter getFindClassTime() {
        return UNREAD;
    }

    public static PerfCounter getReadClassBytesTime() {
        return UNREAD;
    }

    public static PerfCounter getParentDelegationTime() {
        return UNREAD;
    }

    public static PerfCounter getZipFileCount() {
        return UNREAD;
    }

    public static PerfCounter getZipFileOpenTime() {
        return UNREAD;
    }

    public void set(long value) {}

    public void add(long value) {}

    public void increment() {}

    public void addTime(long interval) {}

    public void addElapsedTimeFrom(long start) {}
}
