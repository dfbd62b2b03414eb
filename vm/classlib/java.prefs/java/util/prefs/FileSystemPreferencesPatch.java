package java.util.prefs;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import rebrew.host.Paths;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** File locks keep other processes out, and there are none. So locking only checks that the file may be written. */
@Patch(FileSystemPreferences.class)
final class FileSystemPreferencesPatch {
    private static final int ANY_HANDLE = 1;
    private static final int NO_HANDLE = 0;
    private static final int ACCESS_DENIED = 13;

    /** Gives a handle and an error number. */
    @Replace
    private static int[] lockFile0(String fileName, int permission, boolean shared) {
        try {
            if (!shared) {
                FileChannel.open(Path.of(fileName), StandardOpenOption.CREATE, StandardOpenOption.WRITE).close();
            }
            return new int[] {ANY_HANDLE, 0};
        } catch (IOException failure) {
            return new int[] {NO_HANDLE, ACCESS_DENIED};
        }
    }

    @Replace
    private static int unlockFile0(int handle) {
        return 0;
    }

    @Replace
    private static int chmod(String fileName, int permission) {
        return -Paths.change(Paths.encode(fileName), SystemCalls.SET_MODE, permission, 0);
    }
}
