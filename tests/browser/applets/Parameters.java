import java.applet.Applet;

/** Prints what its tag has told it. */
public class Parameters extends Applet {
    @Override
    public void init() {
        String property = getParameter("property");
        System.out.println(getParameter("form") + ": " + getParameter("greeting") + " " + getWidth() + "x" + getHeight()
                + (property == null ? "" : " " + System.getProperty(property)));
    }
}
