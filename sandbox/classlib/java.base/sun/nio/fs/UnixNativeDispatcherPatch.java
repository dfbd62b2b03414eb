package sun.nio.fs;

import static sun.nio.fs.UnixConstants.*;

import java.util.Arrays;
import jdk.internal.util.StaticProperty;
import jdk.internal.vm.annotation.Hidden;
import rebrew.host.Denial;
import rebrew.host.Fault;
import rebrew.host.FileStatus;
import rebrew.host.Paths;
import rebrew.host.PickedFiles;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/**
 * Puts the JDK's own provider on the sandbox's file system. That has one user, who owns every file, and makes no links,
 * devices or extended attributes.
 */
@Patch(UnixNativeDispatcher.class)
final class UnixNativeDispatcherPatch {
    private static final int ACCESS_MODES = 3;

    static int check(int result) throws UnixException {
        if (result < 0) {
            throw new UnixException(-result);
        }
        return result;
    }

    @Hidden
    private static void change(UnixPath path, int change, long first, long second) throws UnixException {
        check(Paths.change(path.getByteArrayForSysCalls(), change, first, second));
    }

    @Hidden
    private static FileStatus statusOf(UnixPath path, boolean followLinks) throws UnixException {
        FileStatus status = new FileStatus(path.getByteArrayForSysCalls(), followLinks);
        if (status.outcome == Fault.DENIED) {
            throw Denial.ofFile(path.getByteArrayForSysCalls(), false, false);
        }
        check(status.outcome);
        return status;
    }

    /** Claims none of the optional system calls. */
    @Replace
    private static int init() {
        return 0;
    }

    @Replace
    static byte[] getcwd() {
        return SystemCalls.normalize(new byte[0]);
    }

    @Replace
    static int open(UnixPath path, int flags, int mode) throws UnixException {
        int access = flags & ACCESS_MODES;
        int ours = (access != O_WRONLY ? SystemCalls.READ : 0) | (access != O_RDONLY ? SystemCalls.WRITE : 0)
                | ((flags & O_CREAT) != 0 ? SystemCalls.CREATE : 0)
                | ((flags & O_EXCL) != 0 ? SystemCalls.EXCLUSIVE : 0)
                | ((flags & O_TRUNC) != 0 ? SystemCalls.TRUNCATE : 0)
                | ((flags & O_APPEND) != 0 ? SystemCalls.APPEND : 0)
                | ((flags & O_NOFOLLOW) != 0 ? SystemCalls.NO_FOLLOW : 0);
        return check(Paths.open(path.getByteArrayForSysCalls(), ours, mode));
    }

    @Replace
    private static void close0(int descriptor) {
        PickedFiles.noteClosing(descriptor);
        SystemCalls.close(descriptor);
    }

    @Replace
    static void stat(UnixPath path, UnixFileAttributes attributes) throws UnixException {
        UnixFileAttributesPatch.fill(attributes, statusOf(path, true));
    }

    @Replace
    static void lstat(UnixPath path, UnixFileAttributes attributes) throws UnixException {
        UnixFileAttributesPatch.fill(attributes, statusOf(path, false));
    }

    @Replace
    static void fstat(int descriptor, UnixFileAttributes attributes) throws UnixException {
        FileStatus status = new FileStatus(descriptor);
        check(status.outcome);
        UnixFileAttributesPatch.fill(attributes, status);
    }

    @Replace
    static int stat(UnixPath path) {
        FileStatus status = new FileStatus(path.getByteArrayForSysCalls(), true);
        return status.exists() ? status.mode() : 0;
    }

    @Replace
    static boolean exists(UnixPath path) {
        return new FileStatus(path.getByteArrayForSysCalls(), true).exists();
    }

    @Replace
    static void access(UnixPath path, int access) throws UnixException {
        FileStatus status = new FileStatus(path.getByteArrayForSysCalls(), true);
        check(status.outcome == Fault.DENIED ? Fault.NOT_FOUND : status.outcome);
        check(status.allows(access) ? 0 : Fault.NO_ACCESS);
    }

    @Replace
    static byte[] realpath(UnixPath path) throws UnixException {
        statusOf(path, true);
        return SystemCalls.normalize(path.getByteArrayForSysCalls());
    }

    @Replace
    static void mkdir(UnixPath path, int mode) throws UnixException {
        change(path, SystemCalls.MAKE_DIRECTORY, mode, 0);
    }

    @Replace
    static void rmdir(UnixPath path) throws UnixException {
        change(path, SystemCalls.REMOVE_DIRECTORY, 0, 0);
    }

    @Replace
    static void unlink(UnixPath path) throws UnixException {
        change(path, SystemCalls.REMOVE_FILE, 0, 0);
    }

    @Replace
    static void rename(UnixPath path, UnixPath target) throws UnixException {
        check(Paths.rename(path.getByteArrayForSysCalls(), target.getByteArrayForSysCalls()));
    }

    @Replace
    static void chmod(UnixPath path, int mode) throws UnixException {
        change(path, SystemCalls.SET_MODE, mode, 0);
    }

    @Replace
    static void fchmod(int descriptor, int mode) throws UnixException {
        check(Paths.change(SystemCalls.pathOf(descriptor), SystemCalls.SET_MODE, mode, 0));
    }

    @Replace
    static void utimes(UnixPath path, long accessedMicros, long modifiedMicros) throws UnixException {
        change(path, SystemCalls.SET_TIMES, accessedMicros, modifiedMicros);
    }

    @Replace
    static void chown(UnixPath path, int user, int group) throws UnixException {
        statusOf(path, true);
    }

    @Replace
    static void lchown(UnixPath path, int user, int group) throws UnixException {
        statusOf(path, false);
    }

    @Replace
    static void fchown(int descriptor, int user, int group) throws UnixException {
        check(new FileStatus(descriptor).outcome);
    }

    @Replace
    static byte[] getpwuid(int user) {
        return Util.toBytes(StaticProperty.userName());
    }

    @Replace
    static byte[] getgrgid(int group) {
        return getpwuid(group);
    }

    @Replace
    static int getpwnam(String name) {
        return name.equals(StaticProperty.userName()) ? UnixFileAttributesPatch.OWNER : -1;
    }

    @Replace
    static int getgrnam(String name) {
        return getpwnam(name);
    }

    @Replace
    static long opendir(UnixPath path) throws UnixException {
        return check(Paths.open(path.getByteArrayForSysCalls(), SystemCalls.READ | SystemCalls.LIST, 0));
    }

    @Replace
    static byte[] readdir(long folder) throws UnixException {
        int descriptor = (int) folder;
        byte[] names = new byte[1024];
        long position = SystemCalls.seek(descriptor, SystemCalls.CURRENT_POSITION);
        int count = check(SystemCalls.read(descriptor, names, 0, names.length, position, SystemCalls.NO_DEADLINE));
        for (int length = 0; length < count; length++) {
            if (names[length] == 0) {
                SystemCalls.seek(descriptor, position + length + 1);
                return Arrays.copyOf(names, length);
            }
        }
        return null;
    }

    @Replace
    static void closedir(long folder) throws UnixException {
        check(SystemCalls.close((int) folder));
    }

    @Replace
    static void statvfs(UnixPath path, UnixFileStoreAttributes attributes) {
        UnixFileStoreAttributesPatch.fill(attributes);
    }

    @Replace
    static byte[] strerror(int number) {
        return Util.toBytes(Fault.describe(-number));
    }

    @Replace
    static void link(UnixPath existing, UnixPath link) throws UnixException {
        check(Fault.NOT_SUPPORTED);
    }

    @Replace
    static void symlink(byte[] target, UnixPath link) throws UnixException {
        check(Fault.NOT_SUPPORTED);
    }

    /** A granted folder may hold links, but where they lead is the host's business. */
    @Replace
    static byte[] readlink(UnixPath path) throws UnixException {
        boolean isLink = (statusOf(path, false).mode() & S_IFMT) == S_IFLNK;
        throw new UnixException(isLink ? -Fault.NOT_SUPPORTED : EINVAL);
    }

    @Replace
    static void mknod(UnixPath path, int mode, long device) throws UnixException {
        check(Fault.NOT_SUPPORTED);
    }

    @Replace
    static int fgetxattr(int descriptor, byte[] name, long value, int length) throws UnixException {
        throw new UnixException(ENODATA);
    }

    @Replace
    static void fsetxattr(int descriptor, byte[] name, long value, int length) throws UnixException {
        check(Fault.NOT_SUPPORTED);
    }

    @Replace
    static void fremovexattr(int descriptor, byte[] name) throws UnixException {
        throw new UnixException(ENODATA);
    }

    @Replace
    static int flistxattr(int descriptor, long list, int size) {
        return 0;
    }
}
