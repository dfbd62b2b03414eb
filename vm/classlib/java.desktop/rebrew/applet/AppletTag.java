package rebrew.applet;

import java.awt.Rectangle;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import rebrew.page.Message;

/**
 * What the page says about one applet.
 *
 * @param archives absolute addresses
 * @param parameters keyed in lower case, the tag's own attributes among them
 */
record AppletTag(int id, String className, URL codeBase, URL documentBase, Rectangle bounds, List<String> archives,
        Map<String, String> parameters) {
    static AppletTag read(Message message) {
        int id = message.nextNumber();
        String className = message.nextText();
        URL codeBase = address(message.nextText());
        URL documentBase = address(message.nextText());
        Rectangle bounds =
                new Rectangle(message.nextNumber(), message.nextNumber(), message.nextNumber(), message.nextNumber());
        List<String> archives = new ArrayList<>();
        for (int count = message.nextNumber(); count > 0; count--) {
            archives.add(message.nextText());
        }
        Map<String, String> parameters = new HashMap<>();
        while (message.hasNext()) {
            parameters.put(message.nextText(), message.nextText());
        }
        return new AppletTag(id, className, codeBase, documentBase, bounds, archives, parameters);
    }

    /** The page has already checked that these are http(s) addresses. */
    static URL address(String text) {
        try {
            return new URL(text);
        } catch (MalformedURLException malformed) {
            throw new IllegalArgumentException(malformed);
        }
    }

    String parameter(String name) {
        return parameters.get(name.toLowerCase(Locale.ROOT));
    }
}
