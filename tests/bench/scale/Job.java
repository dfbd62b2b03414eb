package scale;

/**
 * Times one job at one size. A job is a static method of this package, named as `Class.method`, that takes the size
 * and returns a checksum. scripts/bench/scale lists the jobs with their sizes.
 */
public final class Job {
    private static long start;

    private Job() {}

    /** Leaves what the job has done so far, to make its input, out of its time. */
    static <T> T given(T input) {
        start = System.nanoTime();
        return input;
    }

    /** Gives the last line of a job's output. */
    static String time(String name, String size) throws ReflectiveOperationException {
        String[] parts = name.split("\\.");
        var method = given(Class.forName("scale." + parts[0]).getDeclaredMethod(parts[1], int.class));
        Object checksum = method.invoke(null, Integer.parseInt(size));
        return "done " + checksum + " " + (System.nanoTime() - start) / 1e6;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        System.out.println(time(arguments[0], arguments[1]));
        System.exit(0);
    }
}
