package sun.reflect;

import java.lang.reflect.Constructor;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.unsupported.Construction;

/**
 * These constructors skip those of subclasses, and need no access. So they are limited as Unsafe.allocateInstance is.
 */
@Patch(name = "sun.reflect.ReflectionFactory")
final class ReflectionFactoryPatch {
    @Replace(keepAs = "vm$newConstructor")
    public Constructor<?> newConstructorForSerialization(Class<?> type, Constructor<?> toCall) {
        Construction.checkUnconstructed(type);
        return vm$newConstructor(type, toCall);
    }

    @Replace(keepAs = "vm$newConstructor")
    public Constructor<?> newConstructorForSerialization(Class<?> type) {
        Construction.checkUnconstructed(type);
        return vm$newConstructor(type);
    }

    @Alias private native Constructor<?> vm$newConstructor(Class<?> type, Constructor<?> toCall);

    @Alias private native Constructor<?> vm$newConstructor(Class<?> type);
}
