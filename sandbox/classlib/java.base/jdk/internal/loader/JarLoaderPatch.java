package jdk.internal.loader;

import java.io.IOException;
import java.net.URL;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;
import sun.net.www.ParseUtil;

@Patch(name = "jdk.internal.loader.URLClassPath$JarLoader")
final class JarLoaderPatch {
    @Alias private native JarFile openJarFile(URL url) throws IOException;

    /** The class path skips a jar that it cannot open. Say why, or the only sign would be a missing class. */
    @Replace(keepAs = "openJarFile")
    private JarFile getJarFile(URL url) throws IOException {
        try {
            return openJarFile(url);
        } catch (ZipException e) {
            String path = url.getProtocol().equals("file") ? ParseUtil.decode(url.getPath()) : url.toString();
            System.err.println("Error: " + path + " is damaged or is not a jar, and is skipped: " + e.getMessage());
            throw e;
        }
    }
}
