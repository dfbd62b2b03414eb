package javax.net.ssl;

import java.net.HttpURLConnection;
import java.net.URL;
import rebrew.patch.Alias;
import rebrew.patch.Patch;
import rebrew.patch.Replace;

/** The host does the TLS, so a connection need not load the library's own for a socket factory that it never uses. */
@Patch(HttpsURLConnection.class)
abstract class HttpsURLConnectionPatch extends HttpURLConnection {
    @Alias private SSLSocketFactory sslSocketFactory;
    @Alias protected HostnameVerifier hostnameVerifier;

    @Replace
    protected HttpsURLConnectionPatch(URL url) {
        super(url);
        hostnameVerifier = HttpsURLConnection.getDefaultHostnameVerifier();
    }

    @Replace
    public SSLSocketFactory getSSLSocketFactory() {
        return sslSocketFactory != null ? sslSocketFactory : HttpsURLConnection.getDefaultSSLSocketFactory();
    }
}
