package sun.misc;

import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.unsupported.Construction;

/**
 * The methods that touch memory are checked by natives that stand in for them. These are the others that need care.
 * The package is open, so no unchecked method may be left here, even a private one.
 */
@Patch(name = "sun.misc.Unsafe")
final class UnsafePatch {
    @Alias private static jdk.internal.misc.Unsafe theInternalUnsafe;

    @Replace
    public Object allocateInstance(Class<?> type) throws InstantiationException {
        Construction.checkUnconstructed(type);
        return theInternalUnsafe.allocateInstance(type);
    }

    @Replace
    public void unpark(Object target) {
        if (target instanceof Thread thread) {
            LockSupport.unpark(thread);
        }
    }

    /** The buffer could still be used, so its memory stays until it is collected. */
    @Replace
    public void invokeCleaner(ByteBuffer buffer) {
        if (!buffer.isDirect()) {
            throw new IllegalArgumentException("buffer is non-direct");
        }
    }
}
