package pauses;

import java.util.Random;

/**
 * Keeps 100 MB of small objects live and makes garbage, as a game or a server does. It prints how often it stood still
 * for 8 ms or more, and the longest time. Arguments: the milliseconds to spend, and how many of each 1,000 new trees
 * replace an old one.
 */
public final class Pauses {
    private record Tree(Tree left, Tree right, int value) {
        static Tree of(int depth) {
            return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1), depth);
        }
    }

    private static final int DEPTH = 7;
    private static final int TREE_BYTES = 24 * ((1 << DEPTH) - 1);

    private Pauses() {}

    public static void main(String[] args) {
        Tree[] forest = new Tree[(100 << 20) / TREE_BYTES];
        for (int at = 0; at < forest.length; at++) {
            forest[at] = Tree.of(DEPTH);
        }
        Tree[] recent = new Tree[64];
        Random random = new Random(1);
        int kept = Integer.parseInt(args[1]);
        long now = System.nanoTime();
        long end = now + Long.parseLong(args[0]) * 1_000_000;
        long longest = 0;
        int longPauses = 0;
        while (now < end) {
            Tree[] home = random.nextInt(1000) < kept ? forest : recent;
            home[random.nextInt(home.length)] = Tree.of(DEPTH);
            long gap = System.nanoTime() - now;
            now += gap;
            longest = Math.max(longest, gap);
            longPauses += gap >= 8_000_000 ? 1 : 0;
        }
        System.out.println(longPauses + " " + longest / 1_000_000 + " " + forest[0].value());
    }
}
