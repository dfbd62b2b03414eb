public class Main {
    public static void main(String[] args) {
        System.out.println("gcd(1071, 462) = " + Euclid.gcd(1071, 462));
    }
}
