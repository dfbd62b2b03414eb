import java.util.ArrayList;
import java.util.List;

public class Main {
    public static void main(String[] args) throws InterruptedException {
        List<byte[]> hoard = new ArrayList<>();
        while (true) {
            hoard.add(new byte[16 * 1024]);
            if (hoard.size() % 256 == 0) {
                System.out.println("Holding " + hoard.size() / 64 + " MB");
                Thread.sleep(50);
            }
        }
    }
}
