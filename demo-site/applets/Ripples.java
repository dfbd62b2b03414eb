import java.applet.Applet;
import java.awt.AWTEvent;
import java.awt.BorderLayout;
import java.awt.Button;
import java.awt.Choice;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.FlowLayout;
import java.awt.Graphics;
import java.awt.Label;
import java.awt.Panel;
import java.awt.Scrollbar;
import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.Random;

/** A ripple tank: the wave equation on a grid, with sources and walls. */
public class Ripples extends Applet {
    private static final String[] SCENES = {"Two sources", "Double slit", "Rain", "Still water"};

    private final Tank tank = new Tank();

    @Override
    public void init() {
        Choice scene = new Choice();
        for (String name : SCENES) {
            scene.add(name);
        }
        scene.addItemListener(event -> tank.setScene(scene.getSelectedIndex()));
        Scrollbar frequency = new Scrollbar(Scrollbar.HORIZONTAL, tank.frequency, 5, 10, 55);
        frequency.setPreferredSize(new Dimension(110, 18));
        frequency.addAdjustmentListener(event -> tank.frequency = event.getValue());
        Button calm = new Button("Calm");
        calm.addActionListener(event -> tank.setScene(scene.getSelectedIndex()));

        Panel controls = new Panel(new FlowLayout(FlowLayout.CENTER, 6, 6));
        controls.setBackground(new Color(0x0b1020));
        controls.setForeground(Color.WHITE);
        controls.add(scene);
        controls.add(new Label("Pitch", Label.RIGHT));
        controls.add(frequency);
        controls.add(calm);
        setLayout(new BorderLayout());
        add(tank, BorderLayout.CENTER);
        add(controls, BorderLayout.SOUTH);
    }

    @Override
    public void start() {
        tank.start();
    }

    @Override
    public void stop() {
        tank.stop();
    }

    private static final class Tank extends Animation {
        private static final int TWO_SOURCES = 0;
        private static final int DOUBLE_SLIT = 1;
        private static final int RAIN = 2;
        private static final int CELL = 2;
        /** Waves die out in a hidden margin of this many cells, instead of bouncing back. */
        private static final int SHORE = 24;
        private static final int[] COLORS = Palette.through(256, 0x050816, 0x0b2a5b, 0x145a96, 0x3fb6d3, 0xf2fdff);
        private static final int WALL_COLOR = 0xf0a066;

        volatile int frequency = 30;
        private final Random random = new Random();
        private int scene;
        private int columns;
        private int rows;
        private float[] level;
        private float[] previous;
        /** The part of its motion that each cell keeps: nothing in a wall. */
        private float[] retention;
        private double phase;
        private BufferedImage picture;

        Tank() {
            enableEvents(AWTEvent.MOUSE_EVENT_MASK | AWTEvent.MOUSE_MOTION_EVENT_MASK);
        }

        synchronized void setScene(int newScene) {
            scene = newScene;
            picture = new BufferedImage(getWidth() / CELL + 1, getHeight() / CELL + 1, BufferedImage.TYPE_INT_RGB);
            columns = picture.getWidth() + 2 * SHORE;
            rows = picture.getHeight() + 2 * SHORE;
            level = new float[columns * rows];
            previous = new float[level.length];
            retention = new float[level.length];
            for (int y = 0; y < rows; y++) {
                for (int x = 0; x < columns; x++) {
                    int fromEdge = Math.min(Math.min(x, columns - 1 - x), Math.min(y, rows - 1 - y));
                    float depth = Math.max(0, SHORE - fromEdge) / (float) SHORE;
                    boolean isSlit = Math.abs(Math.abs(y - rows / 2) - 22) < 5;
                    boolean isWall = scene == DOUBLE_SLIT && Math.abs(x - columns / 4) < 2 && !isSlit;
                    retention[y * columns + x] = isWall ? 0 : 0.999f - 0.3f * depth * depth;
                }
            }
        }

        @Override
        void advance() {
            if (picture == null || picture.getWidth() != getWidth() / CELL + 1) {
                setScene(scene);
            }
            if (scene == RAIN && random.nextInt(12) == 0) {
                drop(random.nextInt(columns), random.nextInt(rows));
            }
            for (int step = 0; step < 2; step++) {
                drive();
                propagate();
            }
        }

        private void drive() {
            phase += frequency / 100.0;
            float height = (float) Math.sin(phase);
            if (scene == TWO_SOURCES) {
                level[rows / 2 * columns + columns / 2 - 26] = 2.5f * height;
                level[rows / 2 * columns + columns / 2 + 26] = 2.5f * height;
            } else if (scene == DOUBLE_SLIT) {
                for (int y = 1; y < rows - 1; y++) {
                    level[y * columns + SHORE] = 0.8f * height;
                }
            }
        }

        private void propagate() {
            float[] now = level;
            float[] next = previous;
            for (int i = columns; i < now.length - columns; i++) {
                float curvature = now[i - 1] + now[i + 1] + now[i - columns] + now[i + columns] - 4 * now[i];
                next[i] = retention[i] == 0 ? 0 : now[i] + retention[i] * (now[i] - next[i]) + 0.4f * curvature;
            }
            previous = now;
            level = next;
        }

        private synchronized void drop(int centerX, int centerY) {
            for (int y = Math.max(1, centerY - 8); y < Math.min(rows - 1, centerY + 9); y++) {
                for (int x = Math.max(1, centerX - 8); x < Math.min(columns - 1, centerX + 9); x++) {
                    double squared = (x - centerX) * (x - centerX) + (y - centerY) * (y - centerY);
                    float height = (float) (3 * Math.exp(-squared / 12));
                    level[y * columns + x] += height;
                    previous[y * columns + x] += height;
                }
            }
        }

        @Override
        protected void processEvent(AWTEvent event) {
            if (event.getID() == MouseEvent.MOUSE_PRESSED || event.getID() == MouseEvent.MOUSE_DRAGGED) {
                MouseEvent mouse = (MouseEvent) event;
                drop(mouse.getX() / CELL + SHORE, mouse.getY() / CELL + SHORE);
            }
            super.processEvent(event);
        }

        @Override
        public synchronized void paint(Graphics graphics) {
            if (picture == null) {
                return;
            }
            int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
            int width = picture.getWidth();
            for (int y = 0; y < picture.getHeight(); y++) {
                for (int x = 0, cell = (y + SHORE) * columns + SHORE; x < width; x++, cell++) {
                    int shade = Math.max(0, Math.min(255, 120 + (int) (level[cell] * 190)));
                    pixels[y * width + x] = retention[cell] == 0 ? WALL_COLOR : COLORS[shade];
                }
            }
            graphics.drawImage(picture, 0, 0, width * CELL, picture.getHeight() * CELL, null);
        }
    }
}
