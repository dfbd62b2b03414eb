package jdk.internal.loader;

import rebrew.patch.Patch;

@Patch(ClassLoaders.class)
public final class ClassLoadersPatch {
    public static void vm$readClassPath() {
        URLClassPath path = new URLClassPath(System.getProperty("java.class.path"), false);
        ((BuiltinClassLoader) ClassLoaders.appClassLoader()).setClassPath(path);
    }
}
