import java.applet.Applet;
import java.awt.AWTEvent;
import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.util.BitSet;

/** Knock out the wall with three balls. */
public class Bricks extends Applet {
    private final Court court = new Court();

    @Override
    public void init() {
        setLayout(new BorderLayout());
        add(court);
    }

    @Override
    public void start() {
        court.start();
    }

    @Override
    public void stop() {
        court.stop();
    }

    private static final class Court extends Animation {
        private static final int COLUMNS = 10;
        private static final int[] ROW_COLORS = {0xef5b5b, 0xf6933b, 0xf6cf4b, 0x6fcf7c, 0x3fb6d3, 0x8a7cf0};
        private static final int[] ROW_PITCHES = {84, 81, 79, 76, 74, 72};
        private static final int WALL_TOP = 52;
        private static final int ROW_HEIGHT = 18;
        private static final int PADDLE_WIDTH = 72;
        private static final int RADIUS = 5;
        private static final Color NIGHT = new Color(0x0b1020);
        private static final Font FONT = new Font("SansSerif", Font.BOLD, 14);

        private final Tones tones = new Tones();
        private final BitSet bricks = new BitSet();
        private double paddle = 200;
        private int steering;
        private double ballX;
        private double ballY;
        private double speedX;
        private double speedY;
        private boolean inPlay;
        private int balls = 3;
        private int score;

        Court() {
            enableEvents(AWTEvent.MOUSE_EVENT_MASK | AWTEvent.MOUSE_MOTION_EVENT_MASK | AWTEvent.KEY_EVENT_MASK);
        }

        @Override
        protected synchronized void processEvent(AWTEvent event) {
            int key = event instanceof KeyEvent ? ((KeyEvent) event).getKeyCode() : KeyEvent.VK_UNDEFINED;
            if (event.getID() == MouseEvent.MOUSE_PRESSED || key == KeyEvent.VK_SPACE) {
                serve();
            } else if (event instanceof MouseEvent) {
                paddle = ((MouseEvent) event).getX();
            } else if (key == KeyEvent.VK_LEFT || key == KeyEvent.VK_RIGHT) {
                steering = event.getID() == KeyEvent.KEY_RELEASED ? 0 : key == KeyEvent.VK_LEFT ? -1 : 1;
            }
        }

        private void serve() {
            if (balls == 0) {
                balls = 3;
                score = 0;
                bricks.clear();
            }
            if (!inPlay) {
                inPlay = true;
                launch(0.4);
                tones.play(60);
            }
        }

        private void launch(double angle) {
            double speed = Math.min(8, 4 + score / 400.0);
            speedX = speed * Math.sin(angle);
            speedY = -speed * Math.cos(angle);
        }

        private int paddleTop() {
            return getHeight() - 26;
        }

        @Override
        void advance() {
            paddle = Math.max(PADDLE_WIDTH / 2, Math.min(getWidth() - PADDLE_WIDTH / 2, paddle + 7 * steering));
            if (bricks.isEmpty()) {
                bricks.set(0, COLUMNS * ROW_COLORS.length);
                inPlay = false;
            }
            if (!inPlay) {
                ballX = paddle;
                ballY = paddleTop() - RADIUS;
                return;
            }
            if (ballX + speedX < RADIUS || ballX + speedX > getWidth() - RADIUS || knockOut(ballX + speedX, ballY)) {
                speedX = -speedX;
            } else {
                ballX += speedX;
            }
            if (ballY + speedY < RADIUS || knockOut(ballX, ballY + speedY)) {
                speedY = -speedY;
            } else {
                ballY += speedY;
            }
            double offset = (ballX - paddle) / (PADDLE_WIDTH / 2 + RADIUS);
            if (speedY > 0 && Math.abs(ballY - paddleTop()) <= RADIUS && Math.abs(offset) <= 1) {
                launch(offset);
                tones.play(60);
            } else if (ballY > getHeight()) {
                balls--;
                tones.play(45);
                inPlay = false;
            }
        }

        private boolean knockOut(double x, double y) {
            int brick = (int) Math.floor((y - WALL_TOP) / ROW_HEIGHT) * COLUMNS + (int) (x * COLUMNS / getWidth());
            if (brick < 0 || !bricks.get(brick)) {
                return false;
            }
            bricks.clear(brick);
            score += 10;
            tones.play(ROW_PITCHES[brick / COLUMNS]);
            return true;
        }

        @Override
        public synchronized void paint(Graphics graphics) {
            int width = getWidth();
            graphics.setColor(NIGHT);
            graphics.fillRect(0, 0, width, getHeight());
            for (int brick = bricks.nextSetBit(0); brick >= 0; brick = bricks.nextSetBit(brick + 1)) {
                graphics.setColor(new Color(ROW_COLORS[brick / COLUMNS]));
                graphics.fill3DRect(brick % COLUMNS * width / COLUMNS + 2, WALL_TOP + brick / COLUMNS * ROW_HEIGHT,
                        width / COLUMNS - 3, ROW_HEIGHT - 3, true);
            }
            ((Graphics2D) graphics)
                    .setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            graphics.setColor(Color.WHITE);
            graphics.fillRoundRect((int) paddle - PADDLE_WIDTH / 2, paddleTop(), PADDLE_WIDTH, 8, 8, 8);
            graphics.fillOval((int) ballX - RADIUS, (int) ballY - RADIUS, 2 * RADIUS, 2 * RADIUS);
            graphics.setFont(FONT);
            graphics.drawString("Score " + score, 14, 28);
            graphics.drawString("Balls " + balls, width - 64, 28);
            if (!inPlay) {
                String prompt = balls == 0 ? "Game over. Click to play again" : "Click to serve";
                graphics.drawString(prompt, (width - graphics.getFontMetrics().stringWidth(prompt)) / 2, 230);
            }
        }
    }
}
