import java.awt.BasicStroke;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.GradientPaint;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GridLayout;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.lang.reflect.InvocationTargetException;
import java.util.function.DoubleUnaryOperator;
import javax.swing.BorderFactory;
import javax.swing.JApplet;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JSlider;
import javax.swing.SwingUtilities;

/** A wave as a sum of sines, with a Swing slider for each. */
public class Harmonics extends JApplet {
    private final JSlider[] sliders = new JSlider[9];
    private JCheckBox showsParts;

    @Override
    public void init() {
        try {
            SwingUtilities.invokeAndWait(this::build);
        } catch (InterruptedException | InvocationTargetException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private void build() {
        JComponent scope = new Scope();
        JPanel mixer = new JPanel(new GridLayout(1, sliders.length));
        for (int i = 0; i < sliders.length; i++) {
            sliders[i] = new JSlider(JSlider.VERTICAL, -100, 100, 0);
            sliders[i].setToolTipText("Harmonic " + (i + 1));
            sliders[i].addChangeListener(event -> scope.repaint());
            mixer.add(sliders[i]);
        }
        mixer.setPreferredSize(new Dimension(0, 84));
        JComboBox<String> shapes = new JComboBox<>(new String[] {"Square", "Sawtooth", "Triangle", "Sine"});
        shapes.addActionListener(event -> imitate(shapes.getSelectedIndex()));
        showsParts = new JCheckBox("Parts", true);
        showsParts.addActionListener(event -> scope.repaint());
        JPanel choices = new JPanel(new GridLayout(3, 1));
        choices.add(shapes);
        choices.add(showsParts);

        JPanel controls = new JPanel(new BorderLayout(8, 0));
        controls.setBorder(BorderFactory.createEmptyBorder(8, 10, 8, 10));
        controls.add(choices, BorderLayout.WEST);
        controls.add(mixer);
        add(scope);
        add(controls, BorderLayout.SOUTH);
        imitate(0);
    }

    private void imitate(int shape) {
        for (int n = 1; n <= sliders.length; n++) {
            int sign = n % 4 == 3 ? -1 : 1;
            int[] amplitudes = {n % 2 * 100 / n, 70 / n, n % 2 * sign * 90 / (n * n), n == 1 ? 100 : 0};
            sliders[n - 1].setValue(amplitudes[shape]);
        }
    }

    private double part(int n, double angle) {
        return sliders[n - 1].getValue() / 100.0 * Math.sin(n * angle);
    }

    private double sum(double angle) {
        double sum = 0;
        for (int n = 1; n <= sliders.length; n++) {
            sum += part(n, angle);
        }
        return sum;
    }

    private final class Scope extends JComponent {
        @Override
        protected void paintComponent(Graphics graphics) {
            Graphics2D pen = (Graphics2D) graphics;
            pen.setColor(new Color(0x0b1020));
            pen.fillRect(0, 0, getWidth(), getHeight());
            pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            for (int n = 1; n <= sliders.length && showsParts.isSelected(); n++) {
                int harmonic = n;
                pen.setColor(Color.getHSBColor(0.48f + n * 0.045f, 0.55f, 0.62f));
                pen.draw(trace(angle -> part(harmonic, angle)));
            }
            pen.setPaint(new GradientPaint(0, 0, new Color(0xffd166), getWidth(), 0, new Color(0xff6b81)));
            pen.setStroke(new BasicStroke(3, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
            pen.draw(trace(Harmonics.this::sum));
        }

        private Path2D trace(DoubleUnaryOperator wave) {
            Path2D path = new Path2D.Double();
            path.moveTo(0, getHeight() / 2.0);
            for (int x = 1; x <= getWidth(); x++) {
                path.lineTo(x, getHeight() * (0.5 - 0.36 * wave.applyAsDouble(4 * Math.PI * x / getWidth())));
            }
            return path;
        }
    }
}
