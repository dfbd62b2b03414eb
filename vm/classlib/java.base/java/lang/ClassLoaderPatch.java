package java.lang;

import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.Hidden;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** What the VM keeps in a class loader, and how it calls one. */
@Patch(ClassLoader.class)
abstract class ClassLoaderPatch {
    private long vm$loader;
    private Object vm$anchor;

    @Alias private ConcurrentHashMap<String, Object> parallelLockMap;

    @Alias public native Class<?> loadClass(String name) throws ClassNotFoundException;

    @Alias private native void checkPackageAccess(Class<?> type, ProtectionDomain domain);

    @Alias
    static native Class<?> defineClass1(ClassLoader loader, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, String source);

    /** Either way, the instruction that needed the class finds the outcome when it runs again. */
    @Hidden
    private void vm$loadClass(String name) {
        try {
            Class<?> type;
            if (parallelLockMap != null) {
                type = loadClass(name);
            } else {
                synchronized (this) {
                    type = loadClass(name);
                }
            }
            if (!vm$recordLoaded(name, type)) {
                throw new ClassNotFoundException(name);
            }
        } catch (ClassNotFoundException | LinkageError failure) {
            vm$recordFailure(name, failure);
        }
    }

    @Hidden
    private void vm$checkPackageAccess(Class<?> type, ProtectionDomain domain) {
        checkPackageAccess(type, domain);
        vm$approvePackage(type);
    }

    @Replace
    static Class<?> defineClass0(ClassLoader loader, Class<?> lookup, String name, byte[] bytes, int offset, int length,
            ProtectionDomain domain, boolean initialize, int flags, Object classData) {
        Class<?> type = vm$defineForLookup(loader, lookup, name, bytes, offset, length, domain, flags, classData);
        vm$link(type, initialize);
        return type;
    }

    @Replace
    static Class<?> defineClass2(ClassLoader loader, String name, ByteBuffer buffer, int offset, int length,
            ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.get(offset, bytes);
        return defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    @Replace
    private static AssertionStatusDirectives retrieveDirectives() {
        AssertionStatusDirectives directives = new AssertionStatusDirectives();
        directives.classes = new String[0];
        directives.classEnabled = new boolean[0];
        directives.packages = new String[0];
        directives.packageEnabled = new boolean[0];
        directives.deflt = vm$assertionsAreEnabled();
        return directives;
    }

    @Hidden
    private static native Class<?> vm$defineForLookup(ClassLoader loader, Class<?> lookup, String name, byte[] bytes,
            int offset, int length, ProtectionDomain domain, int flags, Object classData);

    @Hidden private static native void vm$link(Class<?> type, boolean andInitialize);

    /** False unless that is an ordinary class or interface of this name. */
    @Hidden private native boolean vm$recordLoaded(String name, Class<?> type);

    private static native void vm$recordFailure(String name, Throwable failure);

    private native void vm$approvePackage(Class<?> type);

    private static native boolean vm$assertionsAreEnabled();
}
