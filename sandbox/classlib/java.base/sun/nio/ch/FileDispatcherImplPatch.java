package sun.nio.ch;

import static sun.nio.ch.IOUtil.fdVal;

import java.io.FileDescriptor;
import java.io.IOException;
import jdk.internal.misc.Unsafe;
import rebrew.host.Descriptors;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(FileDispatcherImpl.class)
final class FileDispatcherImplPatch {
    @Replace
    static void init() {}

    @Replace
    static int read0(FileDescriptor file, long address, int length) throws IOException {
        return pread0(file, address, length, SystemCalls.CURRENT_POSITION);
    }

    @Replace
    static int pread0(FileDescriptor file, long address, int length, long position) throws IOException {
        int count = SystemCalls.read(fdVal(file), null, address, length, position, SystemCalls.NO_DEADLINE);
        return count == 0 ? IOStatus.EOF : Fault.check(count);
    }

    @Replace
    static int write0(FileDescriptor file, long address, int length) throws IOException {
        return pwrite0(file, address, length, SystemCalls.CURRENT_POSITION);
    }

    @Replace
    static int pwrite0(FileDescriptor file, long address, int length, long position) throws IOException {
        return Fault.check(SystemCalls.write(fdVal(file), null, address, length, position));
    }

    @Replace
    static long readv0(FileDescriptor file, long vectors, int count) throws IOException {
        long total = transferEach(file, vectors, count, false);
        return total == 0 ? IOStatus.EOF : total;
    }

    @Replace
    static long writev0(FileDescriptor file, long vectors, int count) throws IOException {
        return transferEach(file, vectors, count, true);
    }

    /** Each vector is an address and a length, both of an address's size. */
    private static long transferEach(FileDescriptor file, long vectors, int count, boolean writes) throws IOException {
        Unsafe unsafe = Unsafe.getUnsafe();
        long total = 0;
        for (int index = 0; index < count; index++) {
            long vector = vectors + 2L * index * unsafe.addressSize();
            long address = unsafe.getAddress(vector);
            int length = (int) unsafe.getAddress(vector + unsafe.addressSize());
            int moved = writes ? write0(file, address, length) : Math.max(0, read0(file, address, length));
            total += moved;
            if (moved < length) {
                break;
            }
        }
        return total;
    }

    @Replace
    static long seek0(FileDescriptor file, long position) throws IOException {
        return Fault.check(SystemCalls.seek(fdVal(file), position));
    }

    @Replace
    static int truncate0(FileDescriptor file, long size) throws IOException {
        return Fault.check(SystemCalls.resize(fdVal(file), size));
    }

    @Replace
    static long size0(FileDescriptor file) throws IOException {
        return Descriptors.length(fdVal(file));
    }

    /** Writes reach the host at once. When they reach its disk is up to the host. */
    @Replace
    static int force0(FileDescriptor file, boolean metadata) throws IOException {
        return Fault.check(SystemCalls.sync(fdVal(file)));
    }

    /** FileChannelImpl's own table keeps a program's locks apart. They do not bind the host's processes. */
    @Replace
    static int lock0(FileDescriptor file, boolean blocking, long position, long size, boolean shared) {
        return FileDispatcher.LOCKED;
    }

    @Replace
    static void release0(FileDescriptor file, long position, long size) {}

    @Replace
    static boolean canTransferToFromOverlappedMap0() {
        return true;
    }

    @Replace
    static int setDirect0(FileDescriptor file) throws IOException {
        return Fault.check(Fault.NOT_SUPPORTED);
    }
}
