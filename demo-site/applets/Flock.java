import java.applet.Applet;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Birds that each heed only their neighbours. It has no controls: the page's script calls its public methods. */
public class Flock extends Applet {
    private final Sky sky = new Sky();

    public void setBirds(int count) {
        sky.wanted = Math.max(1, Math.min(400, count));
    }

    /** How strongly each bird steers towards the others, from 0 to 1. */
    public void setCohesion(double cohesion) {
        sky.cohesion = cohesion;
    }

    public void scatter() {
        sky.scatter();
    }

    /** 1 when all fly the same way, and near 0 when each flies its own. */
    public double getAlignment() {
        return sky.alignment;
    }

    @Override
    public void init() {
        setLayout(new BorderLayout());
        add(sky);
    }

    @Override
    public void start() {
        sky.start();
    }

    @Override
    public void stop() {
        sky.stop();
    }

    private static final class Bird {
        double x;
        double y;
        double headingX = 1;
        double headingY;

        void steer(double towardsX, double towardsY) {
            headingX += towardsX;
            headingY += towardsY;
            double length = Math.sqrt(headingX * headingX + headingY * headingY) + 1e-9;
            headingX /= length;
            headingY /= length;
        }
    }

    private static final class Sky extends Animation {
        private static final double SIGHT = 42;
        private static final double SPEED = 2;

        volatile int wanted = 120;
        volatile double cohesion = 0.4;
        volatile double alignment;
        private final List<Bird> birds = new ArrayList<>();
        private final Random random = new Random();

        synchronized void scatter() {
            birds.forEach(this::startle);
        }

        private void startle(Bird bird) {
            bird.steer(9 * random.nextGaussian(), 9 * random.nextGaussian());
        }

        @Override
        void advance() {
            while (birds.size() < wanted) {
                Bird bird = new Bird();
                bird.x = random.nextDouble() * getWidth();
                bird.y = random.nextDouble() * getHeight();
                startle(bird);
                birds.add(bird);
            }
            birds.subList(Math.min(wanted, birds.size()), birds.size()).clear();
            double sumX = 0;
            double sumY = 0;
            for (Bird bird : birds) {
                heedNeighbours(bird);
                bird.x = (bird.x + SPEED * bird.headingX + getWidth()) % Math.max(1, getWidth());
                bird.y = (bird.y + SPEED * bird.headingY + getHeight()) % Math.max(1, getHeight());
                sumX += bird.headingX;
                sumY += bird.headingY;
            }
            alignment = Math.hypot(sumX, sumY) / birds.size();
        }

        private void heedNeighbours(Bird bird) {
            double pull = 0.006 * cohesion;
            double x = 0;
            double y = 0;
            int seen = 1;
            for (Bird other : birds) {
                double dx = other.x - bird.x;
                double dy = other.y - bird.y;
                double squared = dx * dx + dy * dy;
                if (other != bird && squared < SIGHT * SIGHT) {
                    double attraction = pull - (squared < 200 ? 4 / (squared + 1) : 0);
                    x += 0.05 * other.headingX + attraction * dx;
                    y += 0.05 * other.headingY + attraction * dy;
                    seen++;
                }
            }
            bird.steer(x / seen + 0.03 * random.nextGaussian(), y / seen + 0.03 * random.nextGaussian());
        }

        @Override
        public synchronized void paint(Graphics graphics) {
            Graphics2D pen = (Graphics2D) graphics;
            pen.setColor(new Color(0x0b1020));
            pen.fillRect(0, 0, getWidth(), getHeight());
            pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            Path2D dart = new Path2D.Float();
            for (Bird bird : birds) {
                double x = bird.headingX;
                double y = bird.headingY;
                dart.reset();
                dart.moveTo(bird.x + 8 * x, bird.y + 8 * y);
                dart.lineTo(bird.x - 5 * x - 4 * y, bird.y - 5 * y + 4 * x);
                dart.lineTo(bird.x - 2 * x, bird.y - 2 * y);
                dart.lineTo(bird.x - 5 * x + 4 * y, bird.y - 5 * y - 4 * x);
                pen.setColor(Color.getHSBColor((float) (Math.atan2(y, x) / (2 * Math.PI)), 0.5f, 1));
                pen.fill(dart);
            }
        }
    }
}
