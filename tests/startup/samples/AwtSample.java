import java.applet.Applet;
import java.awt.Button;
import java.awt.Choice;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Label;
import java.awt.TextField;

/** A few widgets, shapes and text: the AWT applet whose start is measured. */
public class AwtSample extends Applet {
    @Override
    public void init() {
        Choice unit = new Choice();
        unit.add("metres");
        unit.add("feet");
        add(new Label("Length"));
        add(new TextField("12", 6));
        add(unit);
        add(new Button("Convert"));
    }

    @Override
    public void paint(Graphics graphics) {
        graphics.setColor(Color.orange);
        graphics.fillOval(20, 60, 100, 100);
        graphics.setColor(Color.black);
        graphics.setFont(new Font("Dialog", Font.PLAIN, 18));
        graphics.drawString("12 metres are " + Math.round(12 / 0.3048) + " feet", 140, 110);
    }
}
