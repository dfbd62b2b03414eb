import java.applet.Applet;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.net.MalformedURLException;
import java.net.URL;

/** Shows the documents that its parameters list as addresses and targets. A click with none to show exits. */
public class Navigator extends Applet {
    @Override
    public void start() {
        showAll(getParameter("atStart"));
        addMouseListener(new MouseAdapter() {
            @Override
            public void mouseClicked(MouseEvent click) {
                if (getParameter("onClick") == null) {
                    System.exit(0);
                }
                showAll(getParameter("onClick"));
            }
        });
    }

    private void showAll(String list) {
        String[] words = list == null ? new String[0] : list.split(" ");
        for (int i = 0; i < words.length; i += 2) {
            try {
                getAppletContext().showDocument(new URL(getDocumentBase(), words[i]), words[i + 1]);
            } catch (MalformedURLException malformed) {
                throw new IllegalArgumentException(malformed);
            }
        }
    }
}
