public class Main {
    public static void main(String[] args) {
        System.out.println("Spinning, and catching whatever is thrown at me.");
        while (true) {
            try {
                for (long turns = 0; turns >= 0; turns++) {
                }
            } catch (Throwable ignored) {
                System.out.println("Caught it.");
            }
        }
    }
}
