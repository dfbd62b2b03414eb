package rebrew.applet;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.internal.org.objectweb.asm.ClassReader;
import rebrew.net.Downloads;
import rebrew.net.MissingFiles;
import sun.net.www.ParseUtil;

/** An applet's archives, fetched in order as far as a search needs them, and then the files of its code base. */
final class ClassPath {
    /** A file, where it came from, and its signers or null. */
    record Found(URL source, byte[] bytes, CodeSigner[] signers) {}

    private final URL codeBase;
    private final boolean searchesCodeBase;
    private final Deque<URL> unopened = new ArrayDeque<>();
    private final Set<String> listed = new HashSet<>();
    private final List<Archive> archives = new ArrayList<>();
    /** A listed archive is often missing but not needed, so its fault is told only when something goes wrong. */
    final List<String> faults = new CopyOnWriteArrayList<>();
    private final Set<String> absentFromCodeBase = ConcurrentHashMap.newKeySet();
    /** Why an archive's signature was refused. That ends the path, so that no other class stands in for its own. */
    private volatile IOException tampering;

    ClassPath(AppletTag tag) {
        codeBase = tag.codeBase();
        searchesCodeBase = tag.archives().isEmpty() || !"false".equalsIgnoreCase(tag.parameter("codebase_lookup"));
        for (String archive : tag.archives()) {
            list(AppletTag.address(archive));
        }
    }

    private void list(URL archive) {
        if (listed.add(archive.toString())) {
            unopened.add(archive);
        }
    }

    /** The archive at this place in the path, or null past the last. */
    private synchronized Archive archive(int index) {
        while (index >= archives.size() && !unopened.isEmpty()) {
            open(unopened.remove());
        }
        return index < archives.size() ? archives.get(index) : null;
    }

    private void open(URL url) {
        try {
            Archive archive = new Archive(url, Cabinet.asZip(url, Downloads.load(url)));
            try {
                archive.checkSignature();
            } catch (IOException refusal) {
                tampering = refusal;
                unopened.clear();
                return;
            }
            archives.add(archive);
            for (String needed : archive.classPath()) {
                list(new URL(url, needed));
            }
        } catch (FileNotFoundException missing) {
            faults.add(url + " is not on the server");
        } catch (IOException | SecurityException failure) {
            faults.add(failure.getMessage());
        }
    }

    /** Gives what was wrong with the archives that could not be opened. */
    synchronized List<String> openAll() {
        archive(Integer.MAX_VALUE);
        return tampering == null ? faults : List.of(tampering.getMessage());
    }

    /** In their internal form. */
    List<String> classesOfFirstArchive() {
        List<String> names = archive(0) == null ? List.of() : archive(0).names();
        return names.stream()
                .filter(name
                        -> name.endsWith(".class") && !name.startsWith("META-INF/") && !name.endsWith("-info.class"))
                .map(name -> name.substring(0, name.length() - ".class".length()))
                .sorted()
                .toList();
    }

    Archive firstArchiveWith(String name) {
        for (int i = 0; archive(i) != null; i++) {
            if (archive(i).contains(name)) {
                return archive(i);
            }
        }
        return null;
    }

    List<URL> allInArchives(String name) {
        List<URL> found = new ArrayList<>();
        for (int i = 0; archive(i) != null; i++) {
            if (archive(i).contains(name)) {
                found.add(archive(i).addressOf(name));
            }
        }
        return found;
    }

    /** Null if the class is nowhere. Obfuscated classes differ only in letter case, so the right case comes first. */
    Found findClass(String fileName) throws IOException {
        for (int i = 0; archive(i) != null; i++) {
            if (archive(i).containsExactly(fileName)) {
                return new Found(archive(i).url, archive(i).read(fileName), archive(i).signersOf(fileName));
            }
        }
        if (tampering != null) {
            throw tampering;
        }
        byte[] bytes = readLoose(fileName);
        if (bytes != null) {
            return new Found(codeBase, bytes, null);
        }
        Archive archive = firstArchiveWith(fileName);
        bytes = archive == null ? null : archive.read(fileName);
        return fileName.equals(ownFileName(bytes)) ? new Found(archive.url, bytes, archive.signersOf(fileName)) : null;
    }

    /** The file's name as the class in it spells it, where that differs only in letter case. Otherwise null. */
    String respelling(String fileName) {
        try {
            Archive archive = firstArchiveWith(fileName);
            String own = ownFileName(archive != null ? archive.read(fileName) : readLoose(fileName));
            return fileName.equalsIgnoreCase(own) && !fileName.equals(own) ? own : null;
        } catch (IOException unreadable) {
            return null;
        }
    }

    /** Null for what is no class file. */
    private static String ownFileName(byte[] classFile) {
        try {
            return classFile == null ? null : new ClassReader(classFile).getClassName() + ".class";
        } catch (RuntimeException damaged) {
            return null;
        }
    }

    /** Null if the server has no such file, or the name leads out of the code base. */
    byte[] readLoose(String name) throws IOException {
        URL url = looseAddress(name);
        if (!searchesCodeBase || absentFromCodeBase.contains(name) || !url.toString().startsWith(codeBase.toString())) {
            return null;
        }
        try {
            return Downloads.load(url);
        } catch (FileNotFoundException missing) {
            absentFromCodeBase.add(name);
            MissingFiles.note(url);
            return null;
        }
    }

    URL looseAddress(String name) throws MalformedURLException {
        return new URL(codeBase, "./" + ParseUtil.encodePath(name, false));
    }

    /** Where a file was looked for in vain, and what was wrong with the archives that could not be searched. */
    synchronized String explainAbsence(String name) {
        List<String> reasons = new ArrayList<>(faults);
        for (Archive archive : archives) {
            reasons.add(archive.url + " has no " + name);
        }
        if (searchesCodeBase) {
            reasons.add(codeBase + name + " is not on the server");
        }
        return String.join("; ", reasons);
    }
}
