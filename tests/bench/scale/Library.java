package scale;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** What small programs ask of the class library. */
final class Library {
    private Library() {}

    private static String text(int kilobytes) {
        String numbers = new Random(1)
                                 .ints(12_500, 1_000_000, 10_000_000)
                                 .mapToObj(number -> number + " ")
                                 .collect(Collectors.joining());
        return Job.given(numbers.repeat(kilobytes / 100));
    }

    private static byte[] bytes(int kilobytes) {
        return Job.given(text(kilobytes).getBytes(StandardCharsets.US_ASCII));
    }

    static long recode(int kilobytes) {
        String text = text(kilobytes);
        for (int round = 0; round < 10; round++) {
            text = new String(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).toCharArray());
        }
        return text.length();
    }

    static long regex(int kilobytes) {
        return text(kilobytes).replaceAll("(\\d)(\\d{3})\\b", "$1,$2").split("[\\s,]+").length;
    }

    static long crc(int kilobytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes(kilobytes));
        return checksum.getValue();
    }

    static long crcByByte(int kilobytes) {
        CRC32 checksum = new CRC32();
        for (byte next : bytes(kilobytes)) {
            checksum.update(next);
        }
        return checksum.getValue();
    }

    static long sha256(int kilobytes) throws NoSuchAlgorithmException {
        return Arrays.hashCode(MessageDigest.getInstance("SHA-256").digest(bytes(kilobytes)));
    }

    static long gzip(int kilobytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream output = new GZIPOutputStream(packed)) {
            output.write(bytes(kilobytes));
        }
        return new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray())).readAllBytes().length;
    }

    static long factorial(int last) {
        BigInteger product = BigInteger.ONE;
        for (int factor = 2; factor <= last; factor++) {
            product = product.multiply(BigInteger.valueOf(factor));
        }
        return product.toString().hashCode();
    }

    static long group(int count) {
        return IntStream.range(0, count)
                .boxed()
                .collect(Collectors.groupingBy(number -> number % 1000, Collectors.summingInt(number -> number / 7)))
                .hashCode();
    }

    static long reflect(int count) throws ReflectiveOperationException {
        long sum = 0;
        for (int number = 0; number < count; number++) {
            sum += (Integer) Class.forName("java.lang.String").getMethod("length").invoke("four");
        }
        return sum;
    }
}
