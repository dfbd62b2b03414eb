package rebrew.applet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.security.AccessController;
import java.security.Permission;
import java.security.PrivilegedAction;
import java.util.jar.JarFile;
import sun.net.www.ParseUtil;

/** Opens jar: addresses within one archive that is already in memory. */
final class ArchiveHandler extends sun.net.www.protocol.jar.Handler {
    private final Archive archive;

    private ArchiveHandler(Archive archive) {
        this.archive = archive;
    }

    @SuppressWarnings("removal")
    static URL addressOf(Archive archive, String name) {
        String file = archive.url + "!/" + ParseUtil.encodePath(name, false);
        return AccessController.doPrivileged((PrivilegedAction<URL>) () -> {
            try {
                return new URL("jar", "", -1, file, new ArchiveHandler(archive));
            } catch (MalformedURLException impossible) {
                throw new IllegalStateException(impossible);
            }
        });
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        String prefix = archive.url + "!/";
        if (!url.getFile().startsWith(prefix)) {
            return super.openConnection(url);
        }
        String name = ParseUtil.decode(url.getFile().substring(prefix.length()));
        return new JarURLConnection(url) {
            private byte[] contents;

            /** A JarFile needs a file, for which the JDK downloads the archive again. */
            @Override
            public JarFile getJarFile() throws IOException {
                return ((JarURLConnection) ArchiveHandler.super.openConnection(url)).getJarFile();
            }

            @Override
            public void connect() throws IOException {
                if (contents == null) {
                    contents = archive.read(name);
                }
            }

            @Override
            public InputStream getInputStream() throws IOException {
                connect();
                return new ByteArrayInputStream(contents);
            }

            @Override
            public long getContentLengthLong() {
                try {
                    connect();
                    return contents.length;
                } catch (IOException unreadable) {
                    return -1;
                }
            }

            @Override
            public String getContentType() {
                return guessContentTypeFromName(name);
            }

            @Override
            public Permission getPermission() {
                return null;
            }
        };
    }
}
