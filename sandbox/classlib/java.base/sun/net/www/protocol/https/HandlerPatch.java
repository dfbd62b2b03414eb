package sun.net.www.protocol.https;

import java.net.Proxy;
import java.net.URL;
import java.net.URLConnection;
import rebrew.net.HttpsConnection;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

@Patch(Handler.class)
final class HandlerPatch {
    /** Only the host chooses a proxy. */
    @Replace
    protected URLConnection openConnection(URL url, Proxy proxy) {
        return new HttpsConnection(url);
    }
}
