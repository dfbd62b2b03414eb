import java.io.FileOutputStream;
import java.io.IOException;

public class Main {
    public static void main(String[] args) throws IOException {
        try (FileOutputStream file = new FileOutputStream("junk.bin")) {
            for (int megabytes = 1;; megabytes++) {
                file.write(new byte[1024 * 1024]);
                System.out.println("Wrote " + megabytes + " MB");
            }
        }
    }
}
