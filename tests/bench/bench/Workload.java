package bench;

/** One benchmark. Its constructor prepares the input, which is not timed. */
interface Workload {
    /** Does one round of work, some tens of milliseconds on HotSpot. Every round returns the same checksum. */
    long run() throws Exception;
}
