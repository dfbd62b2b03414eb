import java.awt.GridLayout;
import javax.swing.JApplet;
import javax.swing.JList;
import javax.swing.JScrollPane;
import javax.swing.JTextField;

/** A list to scroll and drag from, and a field to drop on. */
public class Shelves extends JApplet {
    @Override
    public void init() {
        JList<String> list = new JList<>("abcdefghijklmnopqrstuvwxyz".split(""));
        list.setFixedCellHeight(20);
        list.setDragEnabled(true);
        JScrollPane pane = new JScrollPane(list);
        pane.getVerticalScrollBar().addAdjustmentListener(event -> System.out.println("at " + event.getValue()));
        JTextField field = new JTextField();
        field.addCaretListener(event -> System.out.println("field [" + field.getText() + "]"));
        setLayout(new GridLayout(1, 2));
        add(pane);
        add(field);
    }
}
