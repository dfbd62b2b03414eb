package rebrew.awt;

import java.awt.datatransfer.Clipboard;
import java.awt.datatransfer.ClipboardOwner;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.StringSelection;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;
import rebrew.page.Page;

/**
 * Holds only what applets copied and what the visitor pasted into one. The page passes a copy on to the real clipboard
 * only just after the visitor's own action, so applets may use this without a permission.
 */
public final class PageClipboard extends Clipboard {
    public static final PageClipboard INSTANCE = new PageClipboard();

    private static volatile String pasted;

    private PageClipboard() {
        super("System");
    }

    /** Only notes the text: changing the contents needs this monitor, which an applet can hold. */
    static void notePaste(String text) {
        pasted = text;
    }

    @Override
    public synchronized void setContents(Transferable newContents, ClipboardOwner newOwner) {
        pasted = null;
        super.setContents(newContents, newOwner);
        String text = text();
        if (text != null) {
            Page.send("copy", text);
        }
    }

    @Override
    public synchronized Transferable getContents(Object requestor) {
        String text = pasted;
        if (text != null) {
            pasted = null;
            super.setContents(new StringSelection(text), null);
        }
        return contents;
    }

    /** Null when the clipboard holds no text. */
    public String text() {
        try {
            return (String) getData(DataFlavor.stringFlavor);
        } catch (UnsupportedFlavorException | IOException notText) {
            return null;
        }
    }
}
