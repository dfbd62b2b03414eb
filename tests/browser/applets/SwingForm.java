import java.awt.Color;
import java.awt.Component;
import javax.swing.JApplet;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JTextField;

/** A field, a button that greets its text and turns the form orange, and a combo box. */
public class SwingForm extends JApplet {
    @Override
    public void init() {
        JTextField name = new JTextField();
        name.addCaretListener(event -> System.out.println("name [" + name.getText() + "]"));
        JButton greet = new JButton("Greet");
        greet.addActionListener(event -> {
            System.out.println("hello " + name.getText());
            getContentPane().setBackground(Color.ORANGE);
        });
        JComboBox<String> drink = new JComboBox<>(new String[] {"coffee", "tea"});
        drink.addActionListener(event -> System.out.println("chose " + drink.getSelectedItem()));
        setLayout(null);
        int y = 0;
        for (Component component : new Component[] {name, greet, drink}) {
            component.setBounds(0, y, 200, 28);
            add(component);
            y += 30;
        }
    }
}
