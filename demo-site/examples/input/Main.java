import java.util.Random;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        int secret = new Random().nextInt(100) + 1;
        Scanner input = new Scanner(System.in);
        System.out.print("I am thinking of a number from 1 to 100. Your guess: ");
        for (int tries = 1; input.hasNextInt(); tries++) {
            int guess = input.nextInt();
            if (guess == secret) {
                System.out.println("Yes! That took " + tries + " tries.");
                return;
            }
            System.out.print(guess < secret ? "Higher: " : "Lower: ");
        }
        System.out.println("It was " + secret + ".");
    }
}
