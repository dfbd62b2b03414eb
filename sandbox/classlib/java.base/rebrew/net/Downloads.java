package rebrew.net;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The applet loader's own downloads, which carry the visitor's cookies where the policy allows that. */
public final class Downloads {
    private static final int LARGEST_FILE = 100 << 20;

    private Downloads() {}

    /** Throws FileNotFoundException if the server has no such file. Any exception names the URL. */
    public static byte[] load(URL url) throws IOException {
        String options = Exchange.FOLLOW_REDIRECTS + Exchange.SEND_COOKIES;
        Exchange exchange = new Exchange("GET", url, options, List.of(), new byte[0], 0);
        try (exchange.body) {
            long announced = 0;
            for (Map.Entry<String, String> header : exchange.headers) {
                if (header.getKey().equals("content-length")) {
                    announced = lengthIn(header.getValue());
                    checkSize(url, announced);
                }
            }
            byte[] bytes = readAll(exchange.successfulBody(), (int) Math.max(0, announced));
            checkSize(url, bytes.length);
            return bytes;
        }
    }

    /** Straight into one array, if the server has told the truth. Stops one byte past the limit. */
    private static byte[] readAll(InputStream body, int announced) throws IOException {
        byte[] start = new byte[announced];
        int count = body.readNBytes(start, 0, announced);
        byte[] rest = body.readNBytes(LARGEST_FILE + 1 - count);
        if (count == announced && rest.length == 0) {
            return start;
        }
        byte[] all = Arrays.copyOf(start, count + rest.length);
        System.arraycopy(rest, 0, all, count, rest.length);
        return all;
    }

    private static long lengthIn(String header) {
        try {
            return Long.parseLong(header);
        } catch (NumberFormatException malformed) {
            return 0;
        }
    }

    private static void checkSize(URL url, long bytes) throws IOException {
        if (bytes > LARGEST_FILE) {
            throw new IOException(url + " is larger than the limit of " + (LARGEST_FILE >> 20) + " MB");
        }
    }
}
