package rebrew.net;

import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Old sites were written on Windows, and ask for their pictures and sounds in the wrong letter case. */
public final class Spellings {
    private static final Set<String> MEDIA = Set.of("gif", "jpg", "jpeg", "png", "bmp", "au", "wav", "mid");

    private static volatile boolean areGuessed;

    private Spellings() {}

    public static void startGuessing() {
        areGuessed = true;
    }

    /** What else to try for a file that the server does not have, most likely first. Only the file's name differs. */
    static List<URL> othersOf(URL url) throws MalformedURLException {
        String path = url.getFile();
        int start = path.lastIndexOf('/') + 1;
        int dot = path.lastIndexOf('.');
        if (!areGuessed || dot <= start || url.getQuery() != null || !MEDIA.contains(lower(path.substring(dot + 1)))) {
            return List.of();
        }
        String stem = path.substring(start, dot);
        String type = path.substring(dot);
        String initial = stem.substring(0, 1);
        Set<String> names = new LinkedHashSet<>(List.of(lower(stem + type), stem + lower(type), stem + upper(type),
                upper(initial) + stem.substring(1) + lower(type), lower(initial) + stem.substring(1) + lower(type),
                upper(stem) + lower(type), upper(stem + type)));
        names.remove(stem + type);
        List<URL> others = new ArrayList<>();
        for (String name : names) {
            others.add(new URL(url.getProtocol(), url.getHost(), url.getPort(), path.substring(0, start) + name));
        }
        return others;
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }
}
