import java.awt.BorderLayout;
import javax.swing.JApplet;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;

/** A table under a row of controls: the Swing applet whose start is measured. */
public class SwingSample extends JApplet {
    @Override
    public void init() {
        JPanel controls = new JPanel();
        controls.add(new JLabel("Name"));
        controls.add(new JTextField("Ceres", 8));
        controls.add(new JButton("Add"));
        Object[][] rows = {{"Mercury", 0}, {"Earth", 1}, {"Mars", 2}};
        add(controls, BorderLayout.NORTH);
        add(new JScrollPane(new JTable(rows, new Object[] {"Planet", "Moons"})));
    }
}
