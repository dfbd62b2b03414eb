// Press Debug, then step by instruction and watch the operand stack.
// Click a line's number to set a breakpoint.
public class Main {
    static long factorial(int n) {
        if (n <= 1) {
            return 1;
        }
        return n * factorial(n - 1);
    }

    public static void main(String[] args) {
        int a = 6;
        int b = 7;
        int mixed = a * b + (a - b);
        long[] results = new long[4];
        for (int n = 0; n < results.length; n++) {
            results[n] = factorial(n + 2);
        }
        System.out.println(mixed + " " + results[3]);
    }
}
