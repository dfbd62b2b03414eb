package rebrew.snapshot;

import java.nio.charset.StandardCharsets;
import java.util.Properties;
import jdk.internal.loader.ClassLoadersPatch;
import jdk.internal.misc.VmPatch;
import jdk.internal.util.SystemPropsPatch;
import rebrew.host.Channel;

/**
 * The points in start-up at which the build copies the VM's memory.
 *
 * <p>Nothing of the build may show in a resumed VM. A class that takes a seed, the locale or the like before a point
 * declares {@code private static void vm$resume()}, which is called to take it again. A system property that was read
 * before the point is noted, and the host does not use the snapshot for a VM that gives it another value.
 */
public final class Snapshot {
    /** The points, as in vm/runtime/snapshot.h. */
    public static final int NONE = 0;
    public static final int BOOTED = 1;
    public static final int REHEARSED = 2;

    /** As in web/snapshot/capture.ts. */
    private static final int CHANNEL_KIND = -1;

    private Snapshot() {}

    /** The point that the build is heading for, or NONE in any other VM. */
    public static native int point();

    /** If the build is heading for this point, stops there, and returns true in each VM that resumes from it. */
    public static boolean pass(int point) {
        if (point != point()) {
            return false;
        }
        RecordingProperties recording = (RecordingProperties) System.getProperties();
        refuseStateOfTheBuild();
        Properties plain = new Properties();
        plain.putAll(recording);
        System.setProperties(plain);
        Class<?>[] resumable = classesToResume();
        Channel.post(CHANNEL_KIND, recording.finish().getBytes(StandardCharsets.UTF_8));
        awaitResumption();

        String[] given = SystemPropsPatch.vm$givenProperties();
        for (int index = 0; index < given.length; index += 2) {
            plain.put(given[index], given[index + 1]);
            VmPatch.vm$saveProperty(given[index], given[index + 1]);
        }
        for (Class<?> type : resumable) {
            resume(type);
        }
        // Last, since its entries may be relative to the working directory.
        ClassLoadersPatch.vm$readClassPath();
        return true;
    }

    private static void refuseStateOfTheBuild() {
        String[] classes = {"java.io.File$TempDirectory", "java.lang.Math$RandomNumberGeneratorHolder",
                "java.lang.ProcessEnvironment", "java.lang.StrictMath$RandomNumberGeneratorHolder",
                "java.security.SecureRandom", "java.util.SplittableRandom", "java.util.TimeZone"};
        for (String name : classes) {
            if (isInitialized(name)) {
                throw new InternalError(name.concat(" would carry the build's state into the snapshot"));
            }
        }
    }

    private static native boolean isInitialized(String name);

    private static native Class<?>[] classesToResume();

    private static native void awaitResumption();

    private static native void resume(Class<?> type);
}
