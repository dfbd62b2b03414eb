public class Main {
    public static void main(String[] args) {
        for (long line = 1;; line++) {
            System.out.println(line + ": <b>I will not flood the console.</b>");
        }
    }
}
