/** The manual's debugger stops at line 7. */
public class Main {
    public static void main(String[] arguments) {
        int six = 6;
        int seven = 7;
        int product = six * seven;
        System.out.println(product);
    }
}
