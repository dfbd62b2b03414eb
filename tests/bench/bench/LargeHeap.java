package bench;

/** Some 50 MB of trees stay live while they are replaced one by one, so that objects survive and then die old. */
final class LargeHeap implements Workload {
    private record Tree(Tree left, Tree right, int value) {
        static Tree of(int depth) {
            return depth == 0 ? null : new Tree(of(depth - 1), of(depth - 1), depth);
        }

        int sum() {
            return left == null ? value : value + left.sum() + right.sum();
        }
    }

    private static final int DEPTH = 8;

    private final Tree[] forest = new Tree[8192];
    private int next;

    LargeHeap() {
        for (int at = 0; at < forest.length; at++) {
            forest[at] = Tree.of(DEPTH);
        }
    }

    @Override
    public long run() {
        long sum = 0;
        for (int count = 0; count < forest.length; count++) {
            next = (next + 2731) % forest.length;
            sum += forest[next].sum() + Tree.of(DEPTH).value();
            if (count % 2 == 0) {
                forest[next] = Tree.of(DEPTH);
            }
        }
        return sum;
    }
}
