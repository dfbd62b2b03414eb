package sun.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import rebrew.unsupported.Construction;

/**
 * These constructors skip those of subclasses, and need no access. So they are limited as Unsafe.allocateInstance is.
 */
@Patch(name = "sun.reflect.ReflectionFactory")
final class ReflectionFactoryPatch {
    @Alias private static jdk.internal.reflect.ReflectionFactory delegate;

    @Replace
    public Constructor<?> newConstructorForSerialization(Class<?> type, Constructor<?> toCall) {
        Construction.checkUnconstructed(type);
        Class<?> owner = toCall.getDeclaringClass();
        boolean isOffered = Modifier.isPublic(owner.getModifiers())
                && (toCall.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
        if (owner.getClassLoader() == null && toCall.getParameterCount() > 0 && !isOffered) {
            throw new SecurityException(
                    "Calling " + toCall + ", which trusts its arguments, is denied; no option allows this");
        }
        return delegate.newConstructorForSerialization(type, toCall);
    }

    @Replace
    public Constructor<?> newConstructorForSerialization(Class<?> type) {
        Construction.checkUnconstructed(type);
        return delegate.newConstructorForSerialization(type);
    }
}
