import java.util.ArrayList;
import java.util.List;

// Run this and open Heap. Most objects die young, and the others are promoted.
public class Main {
    public static void main(String[] args) throws InterruptedException {
        List<int[]> kept = new ArrayList<>();
        for (int round = 1; round <= 400; round++) {
            for (int i = 0; i < 250; i++) {
                int[] block = new int[250];
                kept.add(block);
                if (i % 8 != 0) {
                    kept.remove(kept.size() - 1);
                }
            }
            if (round % 150 == 0) {
                System.out.println("Dropping " + kept.size() + " old objects");
                kept.clear();
                System.gc();
            }
            Thread.sleep(10);
        }
    }
}
