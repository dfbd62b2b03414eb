import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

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

    private static long spin() {
        long turns = 0;
        while (turns >= 0) {
            turns++;
        }
        return turns;
    }
}
