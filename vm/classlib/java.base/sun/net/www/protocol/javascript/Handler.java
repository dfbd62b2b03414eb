package sun.net.www.protocol.javascript;

import java.io.IOException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** Lets an applet make a javascript: address for showDocument. All that follows the colon is the script. */
public final class Handler extends URLStreamHandler {
    @Override
    protected void parseURL(URL url, String text, int start, int limit) {
        setURL(url, url.getProtocol(), "", -1, null, null, text.substring(start, limit), null, url.getRef());
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        throw new IOException("A javascript: address can only be passed to showDocument");
    }
}
