package rebrew.applet;

import java.applet.Applet;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import rebrew.awt.Offscreens;
import rebrew.security.AppletSecurityManager;

/**
 * Defines the classes of a group of applets, with the permissions of the sandbox. Applets cast it to its superclass.
 */
@SuppressWarnings("removal")
final class AppletClassLoader extends URLClassLoader {
    private static final int MAGIC = 0xcafebabe;
    private static final int HEADER_SIZE = 8;
    private static final int FIRST_MAJOR_VERSION = 45;

    private final URL codeBase;
    private final ClassPath path;
    private final List<URL> addresses = new ArrayList<>();
    private final Map<String, ProtectionDomain> domains = new ConcurrentHashMap<>();
    private final Set<String> earlyClasses = ConcurrentHashMap.newKeySet();

    AppletClassLoader(AppletTag tag) {
        super(new URL[0], getPlatformClassLoader());
        codeBase = tag.codeBase();
        path = new ClassPath(tag);
        for (String archive : tag.archives()) {
            addresses.add(AppletTag.address(archive));
        }
        addresses.add(codeBase);
    }

    Class<? extends Applet> loadApplet(String name) throws AppletLoadException {
        try {
            Class<?> type = loadInAnyCase(name);
            if (!Applet.class.isAssignableFrom(type)) {
                throw new AppletLoadException(name + " is not an applet: it does not extend java.applet.Applet.");
            }
            return type.asSubclass(Applet.class);
        } catch (ClassNotFoundException missing) {
            throw new AppletLoadException(explain(missing));
        } catch (NoClassDefFoundError error) {
            String reason = error.getCause() instanceof ClassNotFoundException missing ? explain(missing) : "" + error;
            throw new AppletLoadException(name + " could not be loaded. " + reason);
        } catch (LinkageError error) {
            throw new AppletLoadException(name + " could not be loaded: " + error);
        }
    }

    /** A tag that was written on Windows may have the name in the wrong letter case. */
    private Class<?> loadInAnyCase(String name) throws ClassNotFoundException {
        try {
            return loadClass(name);
        } catch (ClassNotFoundException | NoClassDefFoundError failure) {
            String fileName = failure.getCause() == null ? path.respelling(fileNameOf(name)) : null;
            if (fileName == null) {
                throw failure;
            }
            return loadClass(fileName.substring(0, name.length()).replace('/', '.'));
        }
    }

    private String explain(ClassNotFoundException missing) {
        String name = missing.getMessage();
        return missing.getCause() == null
                ? "The class " + name + " was not found: " + path.explainAbsence(fileNameOf(name)) + "."
                : "The class " + name + " could not be read: " + missing.getCause().getMessage();
    }

    /** What was wrong with the archives that have been tried so far. */
    List<String> archiveFaults() {
        return path.faults;
    }

    /** Whether the class was compiled for Netscape's and Microsoft's VMs, where applets had a grey background. */
    boolean isFromFirstBrowsers(Class<?> type) {
        return earlyClasses.contains(type.getName());
    }

    private static String fileNameOf(String className) {
        return className.replace('.', '/') + ".class";
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        int lastDot = name.lastIndexOf('.');
        if (lastDot > 0 && !StandIns.has(name)) {
            AppletSecurityManager.checkPackage(name.substring(0, lastDot));
        }
        return super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String fileName = fileNameOf(name);
        ClassPath.Found found;
        try {
            found = AccessController.doPrivileged(
                    (PrivilegedExceptionAction<ClassPath.Found>) () -> find(name, fileName));
        } catch (PrivilegedActionException failure) {
            throw new ClassNotFoundException(name, failure.getCause());
        }
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        ByteBuffer header = ByteBuffer.wrap(found.bytes());
        if (header.limit() < HEADER_SIZE || header.getInt(0) != MAGIC) {
            String place = found.source() == codeBase ? codeBase + fileName : fileName + " in " + found.source();
            throw new ClassFormatError(place + " is not a class file: " + Contents.describe(found.bytes()));
        }
        byte[] bytes = found.bytes();
        if (header.getChar(6) == FIRST_MAJOR_VERSION) {
            earlyClasses.add(name);
            bytes = FirstJava.adapt(bytes);
        }
        Offscreens.noteClass(bytes);
        ProtectionDomain domain = domains.computeIfAbsent(
                found.source().toString(), key -> AppletSecurityManager.domainFor(found.source(), found.signers()));
        return defineClass(name, bytes, 0, bytes.length, domain);
    }

    private ClassPath.Found find(String name, String fileName) throws IOException {
        boolean isStandIn = StandIns.has(name) && path.firstArchiveWith(fileName) == null;
        return isStandIn ? new ClassPath.Found(codeBase, StandIns.classFile(name), null) : path.findClass(fileName);
    }

    @Override
    public URL[] getURLs() {
        return addresses.toArray(new URL[0]);
    }

    @Override
    public URL findResource(String name) {
        return AccessController.doPrivileged((PrivilegedAction<URL>) () -> {
            Archive archive = path.firstArchiveWith(name);
            if (archive != null) {
                return archive.addressOf(name);
            }
            try {
                return path.readLoose(name) == null ? null : path.looseAddress(name);
            } catch (IOException unreachable) {
                return null;
            }
        });
    }

    /** Only archives are searched: the JDK asks this for many services, and each would cost a round trip. */
    @Override
    public Enumeration<URL> findResources(String name) {
        return Collections.enumeration(
                AccessController.doPrivileged((PrivilegedAction<List<URL>>) () -> path.allInArchives(name)));
    }

    /** The browsers looked in the archives first for an image or a sound below the code base. */
    URL preferArchived(URL url) {
        String address = url.toString();
        if (!address.startsWith(codeBase.toString())) {
            return url;
        }
        String name = address.substring(codeBase.toString().length());
        Archive archive = AccessController.doPrivileged((PrivilegedAction<Archive>) () -> path.firstArchiveWith(name));
        return archive == null ? url : archive.addressOf(name);
    }
}
