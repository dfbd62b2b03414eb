import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        System.out.println(new Scanner(System.in).tokens().mapToLong(Long::parseLong).sum());
    }
}
