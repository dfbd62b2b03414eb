// Run this, then click a line of the stack trace.
// Or press Debug and Continue, and step backwards from the throw.
public class Main {
    static int average(int[] scores) {
        int total = 0;
        for (int i = 0; i <= scores.length; i++) {
            total += scores[i];
        }
        return total / scores.length;
    }

    public static void main(String[] args) {
        System.out.println(average(new int[] {72, 88, 95}));
    }
}
