package scale;

import java.awt.Button;
import java.awt.Choice;
import java.awt.Component;
import java.awt.EventQueue;
import java.awt.GridLayout;
import java.awt.List;
import java.awt.Panel;
import java.awt.TextArea;
import java.awt.image.BufferedImage;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.table.DefaultTableModel;

/** Widgets that are filled while they show. Each time ends when they have been laid out and drawn. */
final class Widgets {
    private static final BufferedImage PAPER = new BufferedImage(600, 400, BufferedImage.TYPE_INT_RGB);

    private Widgets() {}

    private static String line(int number) {
        return "Line " + number + " of a log that tells what the applet has been doing all this time\n";
    }

    private static String lines(int count) {
        StringBuilder text = new StringBuilder();
        for (int number = 0; number < count; number++) {
            text.append(line(number));
        }
        return text.toString();
    }

    private static void settle(Runnable work) throws Exception {
        EventQueue.invokeAndWait(work);
        EventQueue.invokeAndWait(JobApplet.shown::validate);
        EventQueue.invokeAndWait(() -> JobApplet.shown.printAll(PAPER.getGraphics()));
    }

    private static <C extends Component> C show(C component) throws Exception {
        settle(() -> JobApplet.shown.add(component));
        return Job.given(component);
    }

    static long appendText(int count) throws Exception {
        TextArea area = show(new TextArea());
        for (int number = 0; number < count; number++) {
            area.append(line(number));
        }
        settle(() -> {});
        return area.getText().length();
    }

    static long setText(int count) throws Exception {
        String text = lines(count);
        TextArea area = show(new TextArea("", 0, 0, TextArea.SCROLLBARS_VERTICAL_ONLY));
        settle(() -> area.setText(text));
        return area.getText().length();
    }

    static long fillList(int count) throws Exception {
        List list = show(new List());
        settle(() -> {
            for (int number = 0; number < count; number++) {
                list.add("Item " + number);
                list.select(number);
            }
        });
        return list.getSelectedIndex();
    }

    static long fillChoice(int count) throws Exception {
        Choice choice = show(new Choice());
        settle(() -> {
            for (int number = 0; number < count; number++) {
                choice.add("Item " + number);
            }
        });
        return choice.getItemCount();
    }

    static long addButtons(int count) throws Exception {
        Panel panel = show(new Panel(new GridLayout(0, (int) Math.sqrt(count))));
        settle(() -> {
            for (int number = 0; number < count; number++) {
                panel.add(new Button("" + number));
            }
        });
        return panel.getComponentCount();
    }

    static long appendSwingText(int count) throws Exception {
        JTextArea area = new JTextArea();
        show(new JScrollPane(area));
        settle(() -> {
            for (int number = 0; number < count; number++) {
                area.append(line(number));
            }
        });
        return area.getLineCount();
    }

    static long sortTable(int rows) throws Exception {
        DefaultTableModel model = new DefaultTableModel(0, 4);
        JTable table = new JTable(model);
        show(new JScrollPane(table));
        settle(() -> {
            for (int row = 0; row < rows; row++) {
                model.addRow(new Object[] {row, "Name " + row * 7919 % rows, row / 8.0, row % 3 == 0});
            }
            table.setAutoCreateRowSorter(true);
            table.getRowSorter().toggleSortOrder(1);
        });
        for (int step = 0; step < 20; step++) {
            int row = rows / 20 * step;
            settle(() -> table.changeSelection(row, 0, false, false));
        }
        return table.convertRowIndexToModel(rows / 2);
    }
}
