package bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Queries written with streams, lambdas, comparators and records. */
final class StreamQueries implements Workload {
    private record Sale(String product, int region, int count, long price) {
        long total() {
            return count * price;
        }
    }

    private record Key(String product, int region) {}

    private final List<Sale> sales;

    StreamQueries() {
        String[] products = Texts.words(100_000);
        sales = IntStream.range(0, products.length)
                        .mapToObj(at -> new Sale(products[at], at % 7, 1 + at * 31 % 9, at * 7919L % 1000))
                        .toList();
    }

    @Override
    public long run() {
        var totals =
                sales.stream()
                        .filter(sale -> sale.count() > 2)
                        .collect(groupingBy(sale -> new Key(sale.product(), sale.region()), summingLong(Sale::total)));
        long best = sales.stream()
                            .filter(sale -> sale.region() == 3)
                            .sorted(Comparator.comparingLong(Sale::total).reversed().thenComparing(Sale::product))
                            .limit(100)
                            .mapToLong(Sale::price)
                            .sum();
        long letters =
                sales.stream().flatMapToInt(sale -> sale.product().chars()).filter(letter -> letter > 'm').count();
        long names = sales.stream().map(Sale::product).distinct().count();
        return totals.values().stream().mapToLong(total -> total % 1009).sum() + best + letters + names;
    }
}
