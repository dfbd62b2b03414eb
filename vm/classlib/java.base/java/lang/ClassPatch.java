package java.lang;

import jdk.internal.vm.annotation.Hidden;
import rebrew.patch.Patch;

/** What the VM keeps in a Class object. */
@Patch(Class.class)
final class ClassPatch {
    private long vm$class;
    private Object vm$anchor;
    private Object vm$protectionDomain;

    @Hidden private static native void vm$initialize(Class<?> type);
}
