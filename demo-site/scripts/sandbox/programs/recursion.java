public class Main {
    static int depth;

    static void dive() {
        depth++;
        dive();
    }

    public static void main(String[] args) {
        try {
            dive();
        } finally {
            System.out.println("Got " + depth + " calls deep.");
        }
    }
}
