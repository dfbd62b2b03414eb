// Two threads deposit 100 times each. Make deposit synchronized, and none is lost.
public class Main {
    static int balance;

    static void deposit() {
        int seen = balance;
        Thread.yield();
        balance = seen + 1;
    }

    public static void main(String[] args) throws InterruptedException {
        Runnable saver = () -> {
            for (int i = 0; i < 100; i++) {
                deposit();
            }
        };
        Thread first = new Thread(saver, "first");
        Thread second = new Thread(saver, "second");
        first.start();
        second.start();
        first.join();
        second.join();
        System.out.println("Expected 200, and got " + balance);
    }
}
