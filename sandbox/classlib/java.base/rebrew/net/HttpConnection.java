package rebrew.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.List;
import java.util.Map;

/** An http: URL, fetched by the host. */
public final class HttpConnection extends HttpURLConnection {
    private final Conversation conversation;

    public HttpConnection(URL url) {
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
}
