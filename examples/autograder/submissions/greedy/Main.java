public class Main {
    public static void main(String[] arguments) {
        long[] numbers = new long[100_000_000];
        System.out.println(numbers[0]);
    }
}
