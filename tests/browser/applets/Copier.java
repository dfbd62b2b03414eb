import java.applet.Applet;
import java.awt.datatransfer.Clipboard;
import java.awt.datatransfer.StringSelection;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;

/** Reads and sets the clipboard unasked, and sets it again at a click. */
public class Copier extends Applet {
    @Override
    public void init() {
        Clipboard clipboard = getToolkit().getSystemClipboard();
        System.out.println("found " + clipboard.getContents(this));
        clipboard.setContents(new StringSelection("unasked"), null);
        addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                clipboard.setContents(new StringSelection("clicked"), null);
            }
        });
    }
}
