// gc-stress: 200
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Objects keep their contents and identities while they move, from frames, statics and old arrays. */
public class Graphs {
    static final class Node {
        byte small;
        long wide;
        Node left;
        char letter;
        Node right;

        Node(Random random, int depth) {
            small = (byte) random.nextInt();
            left = depth > 0 ? new Node(random, depth - 1) : null;
            wide = random.nextLong();
            right = depth > 0 ? new Node(random, random.nextInt(depth)) : null;
            letter = (char) random.nextInt();
        }

        long sum() {
            return small + wide * 3 + letter + (left == null ? 0 : left.sum() * 5 + right.sum());
        }
    }

    static Node[] old = new Node[20_000];

    public static void main(String[] arguments) {
        Random random = new Random(7);
        Map<Node, Integer> hashes = new IdentityHashMap<>();
        Map<String, Integer> names = new HashMap<>();
        for (int step = 0; step < 6000; step++) {
            Node node = new Node(random, step % 5);
            old[random.nextInt(old.length)] = node;
            if (step % 10 == 0) {
                hashes.put(node, node.hashCode());
                names.merge(("n" + step % 170).intern(), step, Integer::sum);
            }
            if (step % 500 == 0) {
                System.arraycopy(old, 0, old, 777, 10_000);
                old = step % 1000 == 0 ? old.clone() : Arrays.copyOf(old, old.length);
            }
        }
        System.out.println(Arrays.stream(old).mapToLong(node -> node == null ? 0 : node.sum()).sum());
        System.out.println(hashes.entrySet().stream().allMatch(entry -> entry.getKey().hashCode() == entry.getValue()));
        System.out.println(
                new TreeMap<>(names) + " " + names.keySet().stream().allMatch(name -> name == name.intern()));
        System.out.println(deep(random, 3000));
    }

    static long deep(Random random, int depth) {
        Node before = new Node(random, 1);
        long below = depth == 0 ? 0 : deep(random, depth - 1);
        return below * 3 + new Node(random, 1).sum() + before.sum();
    }
}
