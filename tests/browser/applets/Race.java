import java.applet.Applet;
import java.awt.Color;
import java.awt.Event;
import java.awt.Frame;
import java.awt.Graphics;
import java.util.Random;

/** A game of three threads. Each click plays a round, in which they take turns to move by throws of dice. */
@SuppressWarnings("deprecation")
public class Race extends Applet {
    private static final Color[] COLORS = {Color.RED, Color.GREEN, Color.BLUE};

    private final Random dice = new Random();
    private final int[] places = new int[COLORS.length];
    private final Frame scores = new Frame("Scores");
    private int rounds;
    private int moves;

    @Override
    public void start() {
        for (int runner = 0; runner < places.length; runner++) {
            int own = runner;
            new Thread(() -> race(own)).start();
        }
    }

    private void race(int runner) {
        try {
            while (true) {
                move(runner);
                Thread.sleep(5);
            }
        } catch (InterruptedException interruption) {
            // The applet is over.
        }
    }

    private synchronized void move(int runner) throws InterruptedException {
        while (moves == rounds * places.length || moves % places.length != runner) {
            wait();
        }
        // Enough work for the compiler to take an interest.
        for (int turn = 0; turn < 20_000; turn++) {
            places[runner] += dice.nextInt(6);
        }
        notifyAll();
        if (++moves % places.length == 0) {
            scores.setSize(200, 100);
            scores.setLocation(400, 0);
            scores.setVisible(rounds % 2 == 1);
            repaint();
            System.out.println("round " + rounds + ": " + places[0] + " " + places[1] + " " + places[2]);
        }
    }

    @Override
    public synchronized boolean mouseDown(Event event, int x, int y) {
        rounds++;
        notifyAll();
        return true;
    }

    @Override
    public void paint(Graphics graphics) {
        graphics.setColor(COLORS[moves / places.length % COLORS.length]);
        graphics.fillRect(0, 0, 300, 200);
    }
}
