package sun.nio.fs;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.nio.file.StandardWatchEventKinds.OVERFLOW;

import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.misc.InnocuousThread;

/** Finds changes by listing each watched folder again and again, so it misses one that is undone between two looks. */
final class ScanningWatchService extends AbstractWatchService {
    private static final long INTERVAL_MILLIS = 100;

    private record Stamp(FileTime modified, long size) {}

    /** By each folder's real path. */
    private final Map<Path, Key> keys = new ConcurrentHashMap<>();

    private boolean scanning;

    @Override
    WatchKey register(Path folder, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) throws IOException {
        Set<WatchEvent.Kind<?>> kinds = new HashSet<>(Arrays.asList(events));
        kinds.remove(OVERFLOW);
        for (WatchEvent.Kind<?> kind : kinds) {
            if (!Set.of(ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY).contains(kind)) {
                throw new UnsupportedOperationException(kind.name());
            }
        }
        if (kinds.isEmpty()) {
            throw new IllegalArgumentException("No events to register");
        }
        for (WatchEvent.Modifier modifier : modifiers) {
            if (!Objects.requireNonNull(modifier).name().startsWith("SENSITIVITY_")) {
                throw new UnsupportedOperationException("Modifier not supported");
            }
        }
        return privileged(() -> watch(folder, kinds));
    }

    private WatchKey watch(Path folder, Set<WatchEvent.Kind<?>> kinds) throws IOException {
        synchronized (closeLock()) {
            if (!isOpen()) {
                throw new ClosedWatchServiceException();
            }
            Key created = new Key(folder, kinds);
            Key key = keys.computeIfAbsent(created.realPath, path -> created);
            key.kinds = kinds;
            if (!scanning) {
                Thread scanner = InnocuousThread.newSystemThread("FileSystemWatchService", this::scanUntilClosed);
                scanner.setDaemon(true);
                scanner.start();
                scanning = true;
            }
            return key;
        }
    }

    @Override
    void implClose() {
        keys.clear();
        closeLock().notifyAll();
    }

    private void scanUntilClosed() {
        synchronized (closeLock()) {
            while (isOpen()) {
                keys.values().forEach(Key::scan);
                try {
                    closeLock().wait(INTERVAL_MILLIS);
                } catch (InterruptedException interruption) {
                    // Only closing the service ends this thread.
                }
            }
        }
    }

    /** The permission to read a folder, which registering checks, is enough to learn of changes in it. */
    @SuppressWarnings("removal")
    private static <T> T privileged(PrivilegedExceptionAction<T> action) throws IOException {
        try {
            return AccessController.doPrivileged(action);
        } catch (PrivilegedActionException failure) {
            throw (IOException) failure.getCause();
        }
    }

    private static Map<Path, Stamp> list(Path folder) throws IOException {
        Map<Path, Stamp> stamps = new HashMap<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                try {
                    var attributes = Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    stamps.put(entry.getFileName(), new Stamp(attributes.lastModifiedTime(), attributes.size()));
                } catch (NoSuchFileException deleted) {
                    // It went after the listing was made.
                }
            }
        } catch (DirectoryIteratorException failure) {
            throw failure.getCause();
        }
        return stamps;
    }

    private final class Key extends AbstractWatchKey {
        final Path realPath;
        volatile Set<WatchEvent.Kind<?>> kinds;
        private Map<Path, Stamp> last;

        Key(Path folder, Set<WatchEvent.Kind<?>> kinds) throws IOException {
            super(folder, ScanningWatchService.this);
            this.kinds = kinds;
            last = list(folder);
            realPath = folder.toRealPath();
        }

        void scan() {
            try {
                report(privileged(() -> list(realPath)));
            } catch (IOException gone) {
                report(Map.of());
                cancel();
                signal();
            }
        }

        private void report(Map<Path, Stamp> now) {
            now.forEach((name, stamp) -> {
                Stamp before = last.remove(name);
                reportIf(before == null, ENTRY_CREATE, name);
                reportIf(before == null ? stamp.size() > 0 : !before.equals(stamp), ENTRY_MODIFY, name);
            });
            last.keySet().forEach(name -> reportIf(true, ENTRY_DELETE, name));
            last = now;
        }

        private void reportIf(boolean happened, WatchEvent.Kind<Path> kind, Path name) {
            if (happened && kinds.contains(kind)) {
                signalEvent(kind, name);
            }
        }

        @Override
        public boolean isValid() {
            return keys.get(realPath) == this;
        }

        @Override
        public void cancel() {
            keys.remove(realPath, this);
        }
    }
}
