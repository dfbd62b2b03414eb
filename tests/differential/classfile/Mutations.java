// uses: Assembler MemoryLoader
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** A compiled class with a seeded byte changed is accepted or refused just as on java, and with the same error. */
public class Mutations {
    sealed interface Shape permits Sample {}

    record Sample(long size, List<String> names) implements Shape {
        static final double RATIO = 1.5;
        static final String LABEL = "größe";

        Sample(int size) {
            this(size > 0 ? size : -1L, List.of());
        }

        @Deprecated
        synchronized<T extends Number> Object work(T number, int[][] grid, boolean flag) throws IOException {
            double sum = 0;
            for (int[] row : grid) {
                switch (row.length) {
                case 1, 2, 3 -> sum += row[0]++;
                case 4 -> sum -= number.floatValue();
                default -> row[1] <<= 2;
                }
            }
            try {
                synchronized (names) {
                    return flag ? new StringBuilder(sum > 1 ? "a" : LABEL + size) : (Runnable) () -> names.clear();
                }
            } catch (IllegalStateException error) {
                throw new IOException(error);
            }
        }
    }

    public static void main(String[] args) throws IOException {
        byte[] original;
        try (InputStream in = Mutations.class.getResourceAsStream("Mutations$Sample.class")) {
            original = in.readAllBytes();
        }
        byte[] shape;
        try (InputStream in = Mutations.class.getResourceAsStream("Mutations$Shape.class")) {
            shape = in.readAllBytes();
        }
        Random random = new Random(17);
        for (int count = Integer.getInteger("count", 1500); count > 0; count--) {
            byte[] bytes = Arrays.copyOf(original, original.length);
            // The later half holds the members, which have more structure than the constants.
            int at = random.nextInt(random.nextBoolean() ? 8 : bytes.length * 3 / 5, bytes.length);

            bytes[at] = (byte) (random.nextBoolean() ? random.nextInt(256) : bytes[at] ^ 1 << random.nextInt(8));
            // HotSpot takes these for instructions of its own at first, and so finds a later fault instead.
            if ((bytes[at] & 0xFF) >= 202 && (bytes[at] & 0xFF) <= 238)
                bytes[at] = -1;
            Throwable error = new MemoryLoader()
                                      .add("Mutations$Sample", bytes)
                                      .add("Mutations$Shape", shape)
                                      .link("Mutations$Sample");
            System.out.println(at + " " + bytes[at] + " " + MemoryLoader.classify(error));
        }
    }
}
