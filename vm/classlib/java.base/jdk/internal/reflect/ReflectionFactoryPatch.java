package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import jdk.internal.access.JavaLangReflectAccess;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The JDK generates no accessor classes, which would have to be exempt from verification and access checks. */
@Patch(ReflectionFactory.class)
final class ReflectionFactoryPatch {
    @Alias private static boolean noInflation;

    @Alias private JavaLangReflectAccess langReflectAccess;

    @Replace(keepAs = "readProperties")
    private static void checkInitted() {
        readProperties();
        noInflation = false;
    }

    @Alias private static native void readProperties();

    @Replace
    private Constructor<?> generateConstructor(Class<?> type, Constructor<?> inherited) {
        if (!inherited.getDeclaringClass().isAssignableFrom(type)) {
            throw new UnsupportedOperationException(inherited + " is not a constructor of a superclass of " + type);
        }
        // It has no root, so that its accessor is not shared with the superclass's own constructor.
        Constructor<?> constructor = langReflectAccess.newConstructor(inherited.getDeclaringClass(),
                inherited.getParameterTypes(), inherited.getExceptionTypes(), inherited.getModifiers(),
                langReflectAccess.getConstructorSlot(inherited), langReflectAccess.getConstructorSignature(inherited),
                langReflectAccess.getConstructorAnnotations(inherited),
                langReflectAccess.getConstructorParameterAnnotations(inherited));
        langReflectAccess.setConstructorAccessor(constructor, new SerializationConstructor(type, inherited));
        constructor.setAccessible(true);
        return constructor;
    }
}
