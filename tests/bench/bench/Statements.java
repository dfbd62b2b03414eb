package bench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Scanner;
import java.util.TreeMap;

/** What a first course's programs lean on: printf, Scanner, BigDecimal and dates. */
final class Statements implements Workload {
    @Override
    public long run() {
        StringWriter text = new StringWriter();
        PrintWriter writer = new PrintWriter(text);
        BigDecimal balance = new BigDecimal("1250.75");
        BigDecimal rate = new BigDecimal("1.000137");
        for (int day = 0; day < 4000; day++) {
            balance = balance.multiply(rate).add(BigDecimal.valueOf(day % 17, 1)).setScale(4, RoundingMode.HALF_EVEN);
            writer.printf(Locale.ROOT, "%s %5d %12.2f%n", LocalDate.of(1996, 1, 23).plusDays(day), day,
                    balance.doubleValue());
        }
        TreeMap<String, Double> byMonth = new TreeMap<>();
        Scanner scanner = new Scanner(text.toString()).useLocale(Locale.ROOT);
        while (scanner.hasNext()) {
            String month = scanner.next().substring(0, 7);
            byMonth.merge(month, scanner.nextInt() + scanner.nextDouble(), Double::sum);
        }
        return byMonth.toString().hashCode();
    }
}
