import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.Deflater;

/** Programs that do not end by themselves, chosen by the first argument. */
public class Runaway {
    private static class NeverReady {
        static final long VALUE = spin();
    }

    public static void main(String[] arguments) throws Exception {
        Files.writeString(Path.of("started.txt"), "yes");
        System.out.println("started");
        switch (arguments[0]) {
        case "finally" -> {
            try {
                spin();
            } finally {
                spin();
            }
        }
        case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(Runaway::spin));
        case "initialiser" -> System.out.println(NeverReady.VALUE);
        case "sleep" -> Thread.sleep(Long.MAX_VALUE);
        case "native" -> compressForEver();
        case "allocate" -> {
            for (Object[] chain = null;;) {
                try {
                    chain = new Object[] {chain, new long[6]};
                } catch (OutOfMemoryError full) {
                    System.gc();
                }
            }
        }
        case "threads" -> {
            for (int count = 0; count < 1000; count++) {
                new Thread(Runaway::spin).start();
            }
        }
        case "deadlock" -> Thread.currentThread().join();
        case "print" -> {
            while (!System.out.checkError()) {
                System.out.println("0123456789".repeat(10));
            }
        }
        case "echo" -> new BufferedReader(new InputStreamReader(System.in)).lines().forEach(System.out::println);
        default -> throw new IllegalArgumentException(arguments[0]);
        }
    }

    /** Each turn is one call of zlib that lasts for seconds. */
    private static void compressForEver() {
        byte[] bytes = new byte[16 << 20];
        Random random = new Random(1);
        for (int index = 0; index < 1 << 16; index++) {
            bytes[index] = (byte) random.nextInt(2);
        }
        for (int size = 1 << 16; size < bytes.length; size *= 2) {
            System.arraycopy(bytes, 0, bytes, size, size);
        }
        while (true) {
            Deflater deflater = new Deflater(Deflater.BEST_COMPRESSION);
            deflater.setInput(bytes);
            deflater.deflate(new byte[bytes.length]);
            deflater.end();
        }
    }

    private static long spin() {
        long turns = 0;
        while (turns >= 0) {
            turns++;
        }
        return turns;
    }
}
