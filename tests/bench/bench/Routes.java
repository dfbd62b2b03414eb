package bench;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.TreeMap;

/** Shortest paths written with the collections: boxed keys, hash and tree maps, a priority queue and iterators. */
final class Routes implements Workload {
    private record Step(int place, int cost) implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return Integer.compare(cost, other.cost);
        }
    }

    private static final int PLACES = 20_000;

    private final Map<Integer, List<Step>> roads = new HashMap<>();

    Routes() {
        Random random = new Random(5);
        for (int place = 0; place < PLACES; place++) {
            List<Step> steps = new ArrayList<>();
            for (int road = 0; road < 5; road++) {
                steps.add(new Step((place + random.nextInt(400)) % PLACES, 1 + random.nextInt(100)));
            }
            roads.put(place, steps);
        }
    }

    @Override
    public long run() {
        Map<Integer, Integer> histogram = new TreeMap<>();
        for (int start = 0; start < 3; start++) {
            for (Integer cost : costsFrom(start * 1000).values()) {
                histogram.merge(cost, 1, Integer::sum);
            }
        }
        return histogram.hashCode();
    }

    private Map<Integer, Integer> costsFrom(int start) {
        Map<Integer, Integer> costs = new HashMap<>();
        PriorityQueue<Step> frontier = new PriorityQueue<>(List.of(new Step(start, 0)));
        while (!frontier.isEmpty()) {
            Step reached = frontier.poll();
            if (costs.putIfAbsent(reached.place, reached.cost) == null) {
                for (Step road : roads.get(reached.place)) {
                    if (!costs.containsKey(road.place)) {
                        frontier.add(new Step(road.place, reached.cost + road.cost));
                    }
                }
            }
        }
        return costs;
    }
}
