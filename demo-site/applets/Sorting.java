import java.applet.Applet;
import java.awt.BorderLayout;
import java.awt.Button;
import java.awt.Checkbox;
import java.awt.CheckboxGroup;
import java.awt.Choice;
import java.awt.Color;
import java.awt.FlowLayout;
import java.awt.Graphics;
import java.awt.GridLayout;
import java.awt.Label;
import java.awt.List;
import java.awt.Panel;
import java.awt.Scrollbar;
import java.awt.TextField;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;

/** Sorting algorithms, swap by swap, under the controls of the original AWT. */
public class Sorting extends Applet {
    private final Bars bars = new Bars();
    private final List algorithm = new List(4);
    private final Choice order = new Choice();
    private final TextField size = new TextField("60", 3);

    @Override
    public void init() {
        for (String name : new String[] {"Quicksort", "Heapsort", "Shellsort", "Insertion"}) {
            algorithm.add(name);
        }
        algorithm.select(0);
        algorithm.addItemListener(event -> sort());
        order.add("Shuffled");
        order.add("Reversed");
        order.addItemListener(event -> sort());
        size.addActionListener(event -> sort());
        Button again = new Button("Sort");
        again.addActionListener(event -> sort());
        Scrollbar speed = new Scrollbar(Scrollbar.HORIZONTAL, bars.speed, 10, 1, 110);
        speed.addAdjustmentListener(event -> bars.speed = event.getValue());
        CheckboxGroup shape = new CheckboxGroup();
        Checkbox asBars = new Checkbox("Bars", shape, true);
        Checkbox asDots = new Checkbox("Dots", shape, false);
        asBars.addItemListener(event -> bars.asDots = false);
        asDots.addItemListener(event -> bars.asDots = true);

        Panel settings = new Panel(new GridLayout(3, 2, 6, 4));
        settings.add(order);
        settings.add(again);
        settings.add(asBars);
        settings.add(asDots);
        settings.add(labelled("Size", size));
        settings.add(speed);
        Panel controls = new Panel(new FlowLayout(FlowLayout.CENTER, 8, 8));
        controls.setBackground(new Color(0xe4e0d8));
        controls.add(algorithm);
        controls.add(settings);
        setLayout(new BorderLayout());
        add(bars, BorderLayout.CENTER);
        add(controls, BorderLayout.SOUTH);
        sort();
    }

    private static Panel labelled(String text, TextField field) {
        Panel panel = new Panel(new BorderLayout());
        panel.add(new Label(text), BorderLayout.WEST);
        panel.add(field);
        return panel;
    }

    private void sort() {
        int count =
                size.getText().matches("\\d{1,3}") ? Math.max(2, Math.min(150, Integer.parseInt(size.getText()))) : 60;
        size.setText(Integer.toString(count));
        int[] values = new int[count];
        Random random = new Random();
        for (int i = 0; i < count; i++) {
            int other = order.getSelectedIndex() == 0 ? random.nextInt(i + 1) : i;
            values[i] = values[other];
            values[other] = count - i;
        }
        bars.replay(values, new Sorter(values.clone()).swapsOf(algorithm.getSelectedIndex()));
    }

    @Override
    public void start() {
        bars.start();
    }

    @Override
    public void stop() {
        bars.stop();
    }

    /** Sorts at once, and notes each swap for the animation. */
    private static final class Sorter {
        private final int[] values;
        private final Deque<int[]> swaps = new ArrayDeque<>();

        Sorter(int[] values) {
            this.values = values;
        }

        Deque<int[]> swapsOf(int algorithm) {
            if (algorithm == 0) {
                quicksort(0, values.length - 1);
            } else if (algorithm == 1) {
                heapsort();
            } else {
                for (int gap = algorithm == 2 ? values.length / 2 : 1; gap > 0; gap /= 2) {
                    insert(gap);
                }
            }
            return swaps;
        }

        private void swap(int i, int j) {
            if (i != j) {
                exchange(values, i, j);
                swaps.add(new int[] {i, j});
            }
        }

        private void quicksort(int low, int high) {
            if (low < high) {
                int split = low;
                for (int i = low; i < high; i++) {
                    if (values[i] < values[high]) {
                        swap(i, split++);
                    }
                }
                swap(split, high);
                quicksort(low, split - 1);
                quicksort(split + 1, high);
            }
        }

        private void heapsort() {
            for (int root = values.length / 2; root >= 0; root--) {
                sink(root, values.length);
            }
            for (int end = values.length - 1; end > 0; end--) {
                swap(0, end);
                sink(0, end);
            }
        }

        private void sink(int root, int end) {
            int child = 2 * root + 1;
            child += child + 1 < end && values[child + 1] > values[child] ? 1 : 0;
            if (child < end && values[child] > values[root]) {
                swap(root, child);
                sink(child, end);
            }
        }

        private void insert(int gap) {
            for (int next = gap; next < values.length; next++) {
                for (int i = next; i >= gap && values[i - gap] > values[i]; i -= gap) {
                    swap(i - gap, i);
                }
            }
        }
    }

    private static void exchange(int[] values, int i, int j) {
        int value = values[i];
        values[i] = values[j];
        values[j] = value;
    }

    private static final class Bars extends Animation {
        volatile int speed = 10;
        volatile boolean asDots;
        private int[] values;
        private Deque<int[]> swaps;
        private int[] last;
        private int credit;
        private int done;

        synchronized void replay(int[] start, Deque<int[]> steps) {
            values = start;
            swaps = steps;
            done = 0;
        }

        @Override
        void advance() {
            for (credit += speed; credit >= 30; credit -= 30) {
                last = swaps.poll();
                if (last != null) {
                    exchange(values, last[0], last[1]);
                    done++;
                }
            }
        }

        @Override
        public synchronized void paint(Graphics graphics) {
            graphics.setColor(new Color(0x0b1020));
            graphics.fillRect(0, 0, getWidth(), getHeight());
            for (int i = 0; i < values.length; i++) {
                float share = (float) values[i] / values.length;
                boolean isMoving = last != null && (i == last[0] || i == last[1]);
                graphics.setColor(isMoving ? Color.WHITE : Color.getHSBColor(0.52f + 0.58f * share, 0.6f, 0.95f));
                int left = 10 + i * (getWidth() - 20) / values.length;
                int width = Math.max(1, 10 + (i + 1) * (getWidth() - 20) / values.length - left - 1);
                int height = (int) (share * (getHeight() - 34)) + 2;
                graphics.fillRect(left, getHeight() - height, width, asDots ? width : height);
            }
            graphics.setColor(Color.LIGHT_GRAY);
            graphics.drawString(done + " swaps", 12, 20);
        }
    }
}
