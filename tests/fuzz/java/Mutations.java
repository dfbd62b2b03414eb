import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Exercises the mutants numbered from the first argument up to the second, made from the classes in "seeds". It prints
 * each one's number before it starts and its outcome after, so the last line of a crash names the cause.
 */
public final class Mutations {
    private static final int MAJOR_VERSION_OFFSET = 7;
    private static final int LAST_VERSION_WITHOUT_STACK_MAPS = 49;
    private static final long PATIENCE_MILLIS = 1000;
    /** Enough for -Xcomp to interpret a method, and then to compile it. */
    private static final int CALLS = 4;
    private static final int STOPS = 50;

    private Mutations() {}

    public static void main(String[] range) throws Exception {
        File[] files = new File("seeds").listFiles();
        Arrays.sort(files);
        List<byte[]> seeds = new ArrayList<>();
        for (File file : files) {
            seeds.add(Files.readAllBytes(file.toPath()));
        }
        // This also takes the library through its initialisers, where no stop can break one.
        for (byte[] seed : seeds) {
            Exercise.run(seed, CALLS);
        }
        for (int number = Integer.parseInt(range[0]); number < Integer.parseInt(range[1]); number++) {
            SplittableRandom random = new SplittableRandom(number);
            byte[] mutant = mutate(seeds.get(random.nextInt(seeds.size())), random);
            System.out.print(number + " ");
            System.out.println(outcomeOf(mutant));
        }
    }

    private static byte[] mutate(byte[] seed, SplittableRandom random) {
        byte[] bytes = seed.clone();
        if (random.nextInt(3) == 0) {
            bytes[MAJOR_VERSION_OFFSET] = LAST_VERSION_WITHOUT_STACK_MAPS;
        }
        for (int edits = 1 + random.nextInt(3) / 2; edits > 0 || Arrays.equals(bytes, seed); edits--) {
            // The code follows the constant pool, and most edits should reach the verifier.
            int offset = random.nextInt(random.nextInt(4) == 0 ? 0 : bytes.length / 2, bytes.length - 4);
            switch (random.nextInt(6)) {
            case 0 -> bytes[offset] ^= (byte) (1 << random.nextInt(8));
            case 1 -> bytes[offset] = (byte) random.nextInt(256);
            case 2 -> bytes[offset] += (byte) random.nextInt(-4, 5);
            case 3 -> bytes[offset] = (byte) (random.nextBoolean() ? 0 : -1);
            case 4 -> System.arraycopy(seed, random.nextInt(seed.length - 4), bytes, offset, 1 + random.nextInt(4));
            default -> {
                bytes[offset] = seed[offset + 1];
                bytes[offset + 1] = seed[offset];
            }
            }
        }
        return random.nextInt(50) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    @SuppressWarnings({"deprecation", "removal"})
    private static String outcomeOf(byte[] mutant) throws InterruptedException {
        String[] outcome = {"stopped"};
        Thread thread = new Thread(() -> {
            try {
                Exercise.run(mutant, CALLS);
                outcome[0] = "ran";
            } catch (Throwable refusal) {
                outcome[0] = refusal.getClass().getSimpleName();
            }
        });
        thread.setDaemon(true);
        thread.start();
        thread.join(PATIENCE_MILLIS);
        if (!thread.isAlive()) {
            return outcome[0];
        }
        for (int stop = 0; stop < STOPS && thread.isAlive(); stop++) {
            thread.stop();
            thread.join(1);
        }
        // One that catches every stop.
        thread.suspend();
        return "stopped";
    }
}
