package bench;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strings: concatenation, a regular expression, splitting, case conversion, parsing numbers and hashing. */
final class LogParsing implements Workload {
    private static final Pattern LINE = Pattern.compile("^(\\d+)\\.(\\d+) (GET|POST) (/[\\w/]+)\\?id=(\\d+)$");

    private final String[] words = Texts.words(60_000);

    @Override
    public long run() {
        Map<String, Integer> totals = new HashMap<>();
        StringBuilder report = new StringBuilder();
        for (int at = 0; at + 1 < words.length; at += 2) {
            String method = at % 6 == 0 ? "POST" : "GET";
            String line =
                    at % 256 + "." + at % 97 + " " + method + " /" + words[at] + "/" + words[at + 1] + "?id=" + at;
            Matcher matcher = LINE.matcher(line);
            if (!matcher.matches()) {
                throw new AssertionError(line);
            }
            for (String part : matcher.group(4).substring(1).split("/")) {
                totals.merge(part.toUpperCase(Locale.ROOT), Integer.parseInt(matcher.group(5)) % 10, Integer::sum);
            }
            report.append(line.replace("?id=", "#"), line.indexOf('/'), line.indexOf('?')).append('\n');
        }
        return totals.hashCode() * 31L + report.toString().hashCode();
    }
}
