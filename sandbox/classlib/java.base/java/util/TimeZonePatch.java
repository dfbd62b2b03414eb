package java.util;

import rebrew.host.Descriptors;
import rebrew.host.Paths;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(TimeZone.class)
final class TimeZonePatch {
    @Replace
    private static String getSystemTimeZoneID(String javaHome) {
        return Paths.decode(Descriptors.ask(SystemCalls.TIME_ZONE));
    }

    /** A zone that the library does not know by the host's name for it becomes GMT. */
    @Replace
    private static String getSystemGMTOffsetID() {
        return null;
    }
}
