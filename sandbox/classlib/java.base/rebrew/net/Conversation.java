package rebrew.net;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URL;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What {@link HttpConnection} and {@link HttpsConnection} have in common, since they cannot share a superclass. */
final class Conversation {
    private final HttpURLConnection connection;
    private final URL url;
    private List<String> headerLines;
    private ByteArrayOutputStream content;
    private Exchange exchange;
    private IOException failure;

    Conversation(HttpURLConnection connection, URL url) {
        this.connection = connection;
        this.url = url;
    }

    /** Fixes the request's headers. Call it before the connection counts as connected, when they can still be read. */
    void begin() {
        if (headerLines != null) {
            return;
        }
        headerLines = new ArrayList<>();
        if (connection.getIfModifiedSince() != 0) {
            OffsetDateTime time = Instant.ofEpochMilli(connection.getIfModifiedSince()).atOffset(ZoneOffset.UTC);
            DateTimeFormatter format = DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US);
            connection.setRequestProperty("If-Modified-Since", format.format(time));
        }
        if (connection.getDoOutput() && connection.getRequestProperty("Content-Type") == null) {
            connection.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
        }
        for (Map.Entry<String, List<String>> header : connection.getRequestProperties().entrySet()) {
            for (String value : header.getValue()) {
                if (value != null) {
                    headerLines.add(header.getKey() + ": " + value);
                }
            }
        }
    }

    /** A request with content waits until the answer is asked for. Any other is sent now. */
    void connect() throws IOException {
        if (!connection.getDoOutput()) {
            exchange();
        }
    }

    OutputStream content() throws IOException {
        if (!connection.getDoOutput()) {
            throw new ProtocolException("cannot write to a URLConnection if doOutput=false - call setDoOutput(true)");
        }
        if (exchange != null) {
            throw new ProtocolException("Cannot write output after reading input.");
        }
        if (content == null) {
            content = new ByteArrayOutputStream();
        }
        return content;
    }

    InputStream body() throws IOException {
        return exchange().successfulBody();
    }

    InputStream errorBody() {
        return exchange != null && exchange.status >= HttpURLConnection.HTTP_BAD_REQUEST ? exchange.body : null;
    }

    URL currentUrl() {
        return exchange != null ? exchange.finalUrl : url;
    }

    /** The header at an index, where the first is the status line, with no name. Both parts are null past the last. */
    Map.Entry<String, String> header(int index) {
        Exchange answer = answerIfAny();
        if (answer != null && index > 0 && index <= answer.headers.size()) {
            return answer.headers.get(index - 1);
        }
        return new AbstractMap.SimpleImmutableEntry<>(null, answer != null && index == 0 ? answer.statusLine : null);
    }

    String header(String name) {
        List<String> values = headers().get(name);
        return values == null ? null : values.get(values.size() - 1);
    }

    /** Ignores the case of names, which the host does not keep. */
    Map<String, List<String>> headers() {
        Map<String, List<String>> headers = new TreeMap<>(Comparator.nullsFirst(String.CASE_INSENSITIVE_ORDER));
        for (int index = 0; header(index).getValue() != null; index++) {
            headers.putIfAbsent(header(index).getKey(), new ArrayList<>());
            headers.get(header(index).getKey()).add(header(index).getValue());
        }
        return Collections.unmodifiableMap(headers);
    }

    void end() {
        try {
            if (exchange != null) {
                exchange.body.close();
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Asking for a header cannot throw IOException. The failure is kept for whoever asks for the body. */
    private Exchange answerIfAny() {
        try {
            connection.connect();
            return exchange();
        } catch (IOException e) {
            return null;
        }
    }

    private synchronized Exchange exchange() throws IOException {
        if (exchange == null && failure == null) {
            String method = connection.getRequestMethod();
            String options = connection.getInstanceFollowRedirects() ? Exchange.FOLLOW_REDIRECTS : "";
            byte[] bytes = content == null ? new byte[0] : content.toByteArray();
            try {
                exchange = new Exchange(method, url, options, headerLines, bytes, connection.getReadTimeout());
                if (exchange.status == HttpURLConnection.HTTP_NOT_FOUND && method.equals("GET")) {
                    tryOtherSpellings(options);
                }
            } catch (IOException e) {
                failure = e;
            }
        }
        if (exchange == null) {
            throw failure;
        }
        return exchange;
    }

    private void tryOtherSpellings(String options) throws IOException {
        for (URL other : Spellings.othersOf(url)) {
            Exchange guess = new Exchange("GET", other, options, headerLines, new byte[0], connection.getReadTimeout());
            if (guess.status == HttpURLConnection.HTTP_OK) {
                exchange.body.close();
                exchange = guess;
                return;
            }
            guess.body.close();
        }
        MissingFiles.note(url);
    }
}
