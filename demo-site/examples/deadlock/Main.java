import java.util.concurrent.Phaser;

// Press Debug and Continue, and see where each thread is stuck.
public class Main {
    static final Phaser bothHoldOne = new Phaser(2);

    static void dine(String first, String second) {
        synchronized (first) {
            System.out.println(Thread.currentThread().getName() + " takes the " + first);
            bothHoldOne.arriveAndAwaitAdvance();
            synchronized (second) {
                System.out.println(Thread.currentThread().getName() + " eats");
            }
        }
    }

    public static void main(String[] args) {
        new Thread(() -> dine("fork", "knife"), "Plato").start();
        new Thread(() -> dine("knife", "fork"), "Kant").start();
    }
}
