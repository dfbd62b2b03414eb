import java.util.concurrent.locks.LockSupport;

public class Main {
    public static void main(String[] args) {
        for (int count = 1;; count++) {
            Thread thread = new Thread(LockSupport::park);
            thread.setDaemon(true);
            thread.start();
            if (count % 10 == 0) {
                System.out.println(count + " threads");
            }
        }
    }
}
