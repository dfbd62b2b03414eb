import java.applet.Applet;
import java.awt.Color;

/** Lacks what it needs, in the way that its attribute "way" names. */
public class Needy extends Applet {
    @Override
    public void init() {
        switch (getParameter("way")) {
        case "number": setBackground(new Color(Integer.parseInt(getParameter("color")))); break;
        case "thread":
            setBackground(Color.GREEN);
            new Thread(() -> System.out.println(getParameter("level").trim())).start();
            break;
        case "picture": prepareImage(getImage(getCodeBase(), "view.jpg"), null); break;
        default: System.out.println(getParameter("file") + " " + getParameter("zoom"));
        }
    }
}
