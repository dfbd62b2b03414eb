import java.applet.Applet;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.Choice;
import java.awt.Component;
import java.awt.Scrollbar;
import java.awt.TextField;
import java.util.Arrays;

/** AWT's widgets at fixed places, printing what they report. */
public class Widgets extends Applet {
    @Override
    public void init() {
        setLayout(null);
        Button button = place(new Button("Go"), 0, 0, 90, 24);
        button.addActionListener(event -> System.out.println("action " + event.getActionCommand()));

        Checkbox checkbox = place(new Checkbox("Check"), 100, 0, 90, 24);
        checkbox.addItemListener(event -> System.out.println("checked " + checkbox.getState()));

        Choice choice = place(new Choice(), 200, 0, 100, 22);
        choice.add("red");
        choice.add("green");
        choice.addItemListener(event -> System.out.println("choice " + choice.getSelectedItem()));

        TextField field = place(new TextField(), 0, 30, 300, 24);
        field.addActionListener(event -> System.out.println("entered [" + field.getText() + "]"));

        java.awt.List list = place(new java.awt.List(), 0, 60, 140, 110);
        list.add("one");
        list.add("two");
        list.addItemListener(event -> System.out.println("list " + Arrays.toString(list.getSelectedItems())));

        Scrollbar bar = place(new Scrollbar(Scrollbar.HORIZONTAL, 10, 5, 0, 100), 0, 182, 300, 17);
        bar.addAdjustmentListener(event -> System.out.println("scrolled to " + bar.getValue()));
    }

    private <C extends Component> C place(C component, int x, int y, int width, int height) {
        component.setBounds(x, y, width, height);
        add(component);
        return component;
    }
}
