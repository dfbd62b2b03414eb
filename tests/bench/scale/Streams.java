package scale;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

/** The standard streams, and files. */
final class Streams {
    private Streams() {}

    static long println(int count) {
        for (int number = 0; number < count; number++) {
            System.out.println("Line " + number + " of the program's output");
        }
        return count;
    }

    static long printf(int count) {
        for (int number = 0; number < count; number++) {
            System.out.printf("%6d %-8s %10.2f%n", number, "items", number / 7.0);
        }
        return count;
    }

    static long readLines(int count) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        long sum = 0;
        for (int number = 0; number < count; number++) {
            sum += Integer.parseInt(input.readLine());
        }
        return sum;
    }

    static long scan(int count) {
        Scanner input = new Scanner(System.in);
        long sum = 0;
        for (int number = 0; number < count; number++) {
            sum += input.nextInt();
        }
        return sum;
    }

    static long manyFiles(int count) throws IOException {
        Path folder = Files.createTempDirectory("scale");
        for (int number = 0; number < count; number++) {
            Files.writeString(folder.resolve(number + ".txt"), "File " + number);
        }
        long length = 0;
        for (File file : folder.toFile().listFiles()) {
            length += Files.readString(file.toPath()).length();
            Files.delete(file.toPath());
        }
        Files.delete(folder);
        return length;
    }

    static long largeFile(int megabytes) throws IOException {
        Path file = Files.createTempFile("scale", "");
        try (OutputStream output = new FileOutputStream(file.toFile())) {
            for (int block = 0; block < megabytes * 1000; block++) {
                output.write(new byte[1000]);
            }
        }
        long length = Files.readAllBytes(file).length;
        Files.delete(file);
        return length;
    }
}
