package rebrew.applet;

import java.nio.charset.Charset;
import rebrew.awt.Offscreens;
import rebrew.awt.PageToolkit;
import rebrew.net.Spellings;
import rebrew.page.Page;
import rebrew.text.DefaultCharset;

/** Makes the VM look to applets like the last release of the plug-in. */
final class PlugIn {
    private PlugIn() {}

    static void impersonate() {
        // Version checks read the first three characters, and so would take 17 for older than 1.1.
        System.setProperty("java.version", "1.8.0_202");
        System.setProperty("java.specification.version", "1.8");
        System.setProperty("java.vm.specification.version", "1.8");
        System.setProperty("java.class.version", "52.0");
        System.setProperty("java.vendor", "Oracle Corporation");
        System.setProperty("javaplugin.version", "11.202.2");
        System.setProperty("browser", "sun.plugin");
        System.setProperty("java.locale.providers", "COMPAT");
        // The newer sort throws for the inconsistent comparators that the older one put up with.
        System.setProperty("java.util.Arrays.useLegacyMergeSort", "true");
        System.setProperty("rebrew.display", "page");
        Spellings.startGuessing();
        PageToolkit.onNewWindow(Ownership::claimWindow);
        Offscreens.allowSharpImages();
        Page.on("encoding", message -> useEncoding(message.nextText()));
    }

    /** An applet's text files are in its author's encoding, of which the page's is the best evidence. */
    private static void useEncoding(String name) {
        if (Charset.isSupported(name) && !name.startsWith("UTF-16")) {
            System.setProperty("file.encoding", name);
            DefaultCharset.set(Charset.forName(name));
        }
    }
}
