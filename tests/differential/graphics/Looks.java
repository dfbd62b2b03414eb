// options: -Djava.awt.headless=true
import java.beans.Expression;
import javax.swing.UIManager;
import javax.swing.plaf.nimbus.NimbusLookAndFeel;

/** Parts of the desktop that reach into what the class library has replaced or stripped. */
public class Looks {
    public static void main(String[] args) throws Exception {
        UIManager.setLookAndFeel(new NimbusLookAndFeel());
        System.out.println(UIManager.getFont("Button.font").getSize());
        // Beans and Swing call methods through a class that a loader of its own defines, and that is verified.
        System.out.println(new Expression("bean", "length", null).getValue());
    }
}
