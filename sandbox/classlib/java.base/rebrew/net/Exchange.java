package rebrew.net;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.ProtocolException;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import rebrew.host.Denial;
import rebrew.host.Fault;
import rebrew.host.SystemCalls;

/** One HTTP request through the host gate, and its answer. sandbox/gate/http.ts describes the format of both. */
final class Exchange {
    /** The options of a request. Cookies are sent only where the policy also says so. */
    static final String FOLLOW_REDIRECTS = "follow ";
    static final String SEND_COOKIES = "cookies ";

    final int status;
    final String statusLine;
    /** Where the redirects led. */
    final URL finalUrl;
    /** Names and values, in order. Names are in lower case. */
    final List<Map.Entry<String, String>> headers = new ArrayList<>();
    final InputStream body;

    /** Waits for the head of the answer. {@code timeoutMillis} bounds each wait, and zero means no bound. */
    Exchange(String method, URL url, String options, List<String> headerLines, byte[] content, int timeoutMillis)
            throws IOException {
        checkConnect(url);
        int descriptor = SystemCalls.request(SystemCalls.HTTP, encode(method, url, options, headerLines, content));
        if (descriptor == Fault.INVALID) {
            throw new MalformedURLException("Not a valid request: " + url);
        }
        body = new BufferedInputStream(new AnswerStream(Fault.check(descriptor), url, timeoutMillis));
        try {
            String outcome = readLine();
            String detail = readLine();
            if (outcome.equals("denied")) {
                throw denial(url, detail);
            }
            if (outcome.equals("failed")) {
                throw failure(url, detail);
            }
            status = Integer.parseInt(outcome.substring(0, outcome.indexOf(' ')));
            statusLine = "HTTP/1.1 " + outcome.trim();
            finalUrl = new URL(detail);
            checkConnect(finalUrl);
            for (String line = readLine(); !line.isEmpty(); line = readLine()) {
                int colon = line.indexOf(':');
                headers.add(Map.entry(line.substring(0, colon), line.substring(colon + 1).trim()));
            }
        } catch (IOException | SecurityException e) {
            body.close();
            throw e;
        }
    }

    /** The body, unless the status is that of an error, for which it throws as the JDK does. */
    InputStream successfulBody() throws IOException {
        if (status == HttpURLConnection.HTTP_NOT_FOUND || status == HttpURLConnection.HTTP_GONE) {
            throw new FileNotFoundException(finalUrl.toString());
        }
        if (status >= HttpURLConnection.HTTP_BAD_REQUEST) {
            throw new IOException("Server returned HTTP response code: " + status + " for URL: " + finalUrl);
        }
        return body;
    }

    @SuppressWarnings("removal")
    private static void checkConnect(URL url) {
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            manager.checkConnect(url.getHost(), url.getPort() < 0 ? url.getDefaultPort() : url.getPort());
        }
    }

    private static byte[] encode(String method, URL url, String options, List<String> headerLines, byte[] content) {
        // Built from the parts that the security manager saw, as a URL's own text is up to its handler.
        String port = url.getPort() < 0 ? "" : ":" + url.getPort();
        String file = url.getFile().startsWith("/") ? url.getFile() : "/" + url.getFile();
        String address = url.getProtocol() + "://" + escape(url.getHost(), "/\\?#@") + port + escape(file, "");
        StringBuilder head = new StringBuilder(method + "\n" + address + "\nusing " + options + "\n");
        for (String line : headerLines) {
            if (line.indexOf('\n') >= 0 || line.indexOf('\r') >= 0) {
                throw new IllegalArgumentException("Illegal character(s) in message header: " + line);
            }
            head.append(line).append('\n');
        }
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        request.writeBytes(head.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1));
        request.writeBytes(content);
        return request.toByteArray();
    }

    /** Percent-encodes all but printable ASCII, and of that the characters in {@code reserved}. */
    private static String escape(String text, String reserved) {
        StringBuilder escaped = new StringBuilder();
        for (byte next : text.getBytes(StandardCharsets.UTF_8)) {
            if (next > ' ' && next < 0x7f && reserved.indexOf(next) < 0) {
                escaped.append((char) next);
            } else {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits(next));
            }
        }
        return escaped.toString();
    }

    private static SecurityException denial(URL requested, String refused) throws IOException {
        if (!refused.startsWith("http:") && !refused.startsWith("https:")) {
            throw new ProtocolException(requested + " redirects to " + refused + ", which is not an http(s) URL");
        }
        return Denial.ofRequest(new URL(refused));
    }

    private static IOException failure(URL url, String cause) {
        String message = "Could not fetch " + url + ": " + cause;
        if (cause.contains("ECONNREFUSED")) {
            return new ConnectException(message);
        }
        return cause.contains("ENOTFOUND") ? new UnknownHostException(url.getHost()) : new IOException(message);
    }

    private String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = body.read(); next >= 0 && next != '\n'; next = body.read()) {
            line.append((char) next);
        }
        return line.toString();
    }
}
