package rebrew.net;

import java.io.IOException;
import java.net.URL;
import java.util.List;

/** The applet loader's own downloads, which carry the visitor's cookies where the policy allows that. */
public final class Downloads {
    private Downloads() {}

    /** Throws FileNotFoundException if the server has no such file. Any exception names the URL. */
    public static byte[] load(URL url) throws IOException {
        String options = Exchange.FOLLOW_REDIRECTS + Exchange.SEND_COOKIES;
        Exchange exchange = new Exchange("GET", url, options, List.of(), new byte[0], 0);
        try (exchange.body) {
            return exchange.successfulBody().readAllBytes();
        }
    }
}
