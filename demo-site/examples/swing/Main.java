import java.awt.Color;
import java.awt.GridLayout;
import javax.swing.BorderFactory;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JSlider;
import javax.swing.SwingUtilities;

public class Main {
    public static void main(String[] args) {
        SwingUtilities.invokeLater(Main::open);
    }

    static void open() {
        JLabel reading = new JLabel("", JLabel.CENTER);
        reading.setFont(reading.getFont().deriveFont(24f));
        JSlider celsius = new JSlider(-40, 100, 0);
        celsius.setMajorTickSpacing(20);
        celsius.setPaintTicks(true);
        celsius.setPaintLabels(true);
        celsius.addChangeListener(event -> {
            int degrees = celsius.getValue();
            reading.setText(degrees + " °C = " + (degrees * 9 / 5 + 32) + " °F");
            reading.setForeground(Color.getHSBColor((100 - degrees) / 230f, 0.9f, 0.6f));
        });
        celsius.setValue(20);

        JPanel panel = new JPanel(new GridLayout(2, 1));
        panel.setBorder(BorderFactory.createEmptyBorder(12, 12, 12, 12));
        panel.add(reading);
        panel.add(celsius);
        JFrame frame = new JFrame("Thermometer");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(panel);
        frame.setSize(320, 190);
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
    }
}
