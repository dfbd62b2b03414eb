package rebrew.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLPeerUnverifiedException;

/** An https: URL, fetched by the host, which checks the server's certificate itself and does not show it. */
public final class HttpsConnection extends HttpsURLConnection {
    private final Conversation conversation;

    public HttpsConnection(URL url) {
        super(url);
        conversation = new Conversation(this, url);
    }

    @Override
    public void connect() throws IOException {
        conversation.begin();
        connected = true;
        conversation.connect();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        OutputStream content = conversation.content();
        method = method.equals("GET") ? "POST" : method;
        connect();
        return content;
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return conversation.body();
    }

    @Override
    public InputStream getErrorStream() {
        return conversation.errorBody();
    }

    @Override
    public URL getURL() {
        return conversation.currentUrl();
    }

    @Override
    public String getHeaderField(String name) {
        return conversation.header(name);
    }

    @Override
    public String getHeaderField(int index) {
        return conversation.header(index).getValue();
    }

    @Override
    public String getHeaderFieldKey(int index) {
        return conversation.header(index).getKey();
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return conversation.headers();
    }

    @Override
    public void disconnect() {
        conversation.end();
    }

    @Override
    public boolean usingProxy() {
        return false;
    }

    @Override
    public String getCipherSuite() {
        throw new IllegalStateException("The host does not tell which cipher suite it used");
    }

    @Override
    public Certificate[] getLocalCertificates() {
        return null;
    }

    @Override
    public Certificate[] getServerCertificates() throws SSLPeerUnverifiedException {
        throw new SSLPeerUnverifiedException("The host does not show the server's certificates");
    }
}
