package sun.net.www.protocol.jrt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.Permission;
import jdk.internal.loader.URLClassPath;
import rebrew.library.LibraryFiles;
import sun.net.www.ParseUtil;
import sun.net.www.URLConnection;

/** Reads jrt:/MODULE/PATH from the class library. */
public class JavaRuntimeURLConnection extends URLConnection {
    private byte[] content;

    JavaRuntimeURLConnection(URL url) throws IOException {
        super(url);
        if (!url.getPath().startsWith("/")) {
            throw new MalformedURLException(url + " missing path or /");
        }
    }

    @Override
    public synchronized void connect() throws IOException {
        if (connected) {
            return;
        }
        String[] parts = url.getPath().substring(1).split("/", 2);
        if (parts.length < 2) {
            throw new IOException("cannot connect to jrt:/" + parts[0]);
        }
        String path = ParseUtil.decode(parts[1]);
        boolean permitted = URLClassPath.checkURL(url) != null;
        content = permitted ? LibraryFiles.read(parts[0], path) : null;
        if (content == null) {
            throw new IOException(parts[0] + "/" + path + " not found");
        }
        connected = true;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return new ByteArrayInputStream(content);
    }

    @Override
    public int getContentLength() {
        try {
            connect();
            return content.length;
        } catch (IOException absent) {
            return -1;
        }
    }

    @Override
    public long getContentLengthLong() {
        return getContentLength();
    }

    @Override
    public Permission getPermission() {
        return new RuntimePermission("accessSystemModules");
    }
}
