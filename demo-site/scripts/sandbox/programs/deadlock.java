public class Main {
    public static void main(String[] args) throws InterruptedException {
        Thread main = Thread.currentThread();
        System.out.println("Waiting for myself to finish.");
        main.join();
    }
}
