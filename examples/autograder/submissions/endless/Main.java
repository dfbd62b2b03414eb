public class Main {
    public static void main(String[] arguments) {
        for (int index = 0; index < 10; index = index++) {
        }
    }
}
