// Run this and open JIT. A method starts in the interpreter,
// and is compiled to WebAssembly once it is hot.
public class Main {
    static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return true;
    }

    static int countPrimes(int limit) {
        int count = 0;
        for (int number = 2; number < limit; number++) {
            count += isPrime(number) ? 1 : 0;
        }
        return count;
    }

    public static void main(String[] args) {
        for (int round = 1; round <= 8; round++) {
            long start = System.nanoTime();
            int primes = countPrimes(200_000);
            long micros = (System.nanoTime() - start) / 1000;
            System.out.println("Round " + round + ": " + primes + " primes in " + micros + " µs");
        }
    }
}
