package java.io;

import java.util.List;
import rebrew.host.Descriptors;
import rebrew.host.Fault;
import rebrew.host.FileStatus;
import rebrew.host.Paths;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** Questions about a file outside the sandbox are answered as for one that does not exist; actions on it are denied. */
@Patch(UnixFileSystem.class)
final class UnixFileSystemPatch {
    private static byte[] pathOf(File file) {
        return Paths.encode(FilePatch.pathField(file));
    }

    private static FileStatus statusOf(File file) {
        return new FileStatus(pathOf(file), true);
    }

    @Replace
    private String canonicalize0(String path) throws IOException {
        byte[] canonical = SystemCalls.normalize(Paths.encode(path));
        if (canonical.length >= 4096) {
            throw new IOException("File name too long");
        }
        return Paths.decode(canonical);
    }

    @Replace
    public int getBooleanAttributes0(File file) {
        FileStatus status = statusOf(file);
        return (status.exists() ? FileSystem.BA_EXISTS : 0) | (status.isRegularFile() ? FileSystem.BA_REGULAR : 0)
                | (status.isDirectory() ? FileSystem.BA_DIRECTORY : 0);
    }

    @Replace
    public boolean checkAccess(File file, int access) {
        return statusOf(file).allows(access);
    }

    @Replace
    public long getLastModifiedTime(File file) {
        FileStatus status = statusOf(file);
        return status.exists() ? Math.floorDiv(status.modifiedNanos(), 1_000_000) : 0;
    }

    @Replace
    public long getLength(File file) {
        FileStatus status = statusOf(file);
        return status.exists() ? status.size() : 0;
    }

    @Replace
    public boolean setPermission(File file, int access, boolean enable, boolean ownerOnly) {
        int bits = access * (ownerOnly ? 0100 : 0111);
        int mode = statusOf(file).mode();
        return Paths.change(pathOf(file), SystemCalls.SET_MODE, enable ? mode | bits : mode & ~bits, 0) == 0;
    }

    @Replace
    public boolean setReadOnly(File file) {
        return setPermission(file, FileSystem.ACCESS_WRITE, false, false);
    }

    @Replace
    public boolean setLastModifiedTime(File file, long millis) {
        long micros = Math.min(millis, Long.MAX_VALUE / 1000) * 1000;
        return Paths.change(pathOf(file), SystemCalls.SET_TIMES, statusOf(file).accessedNanos() / 1000, micros) == 0;
    }

    @Replace
    public boolean createFileExclusively(String path) throws IOException {
        if (path.equals("/")) {
            return false;
        }
        int result =
                Paths.open(Paths.encode(path), SystemCalls.WRITE | SystemCalls.CREATE | SystemCalls.EXCLUSIVE, 0666);
        return result != Fault.EXISTS && SystemCalls.close(Fault.check(result)) == 0;
    }

    @Replace
    private boolean delete0(File file) {
        byte[] path = pathOf(file);
        int change = new FileStatus(path, false).isDirectory() ? SystemCalls.REMOVE_DIRECTORY : SystemCalls.REMOVE_FILE;
        return Paths.change(path, change, 0, 0) == 0;
    }

    @Replace
    public String[] list(File file) {
        List<byte[]> entries;
        try {
            entries = Descriptors.split(
                    Descriptors.drain(Paths.open(pathOf(file), SystemCalls.READ | SystemCalls.LIST, 0)));
        } catch (IOException notAFolder) {
            return null;
        }
        String[] names = new String[entries.size()];
        for (int index = 0; index < names.length; index++) {
            names[index] = Paths.decode(entries.get(index));
        }
        return names;
    }

    @Replace
    public boolean createDirectory(File file) {
        return Paths.change(pathOf(file), SystemCalls.MAKE_DIRECTORY, 0777, 0) == 0;
    }

    @Replace
    private boolean rename0(File file, File target) {
        return Paths.rename(pathOf(file), pathOf(target)) == 0;
    }

    @Replace
    public long getSpace(File file, int kind) {
        if (!statusOf(file).exists()) {
            return 0;
        }
        return kind == FileSystem.SPACE_TOTAL ? SystemCalls.totalSpace() : SystemCalls.freeSpace();
    }

    @Replace
    private long getNameMax0(String path) {
        return 255;
    }
}
