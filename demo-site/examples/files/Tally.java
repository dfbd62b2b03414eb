import java.util.List;
import java.util.Map;
import java.util.TreeMap;

class Tally {
    private final Map<String, Integer> counts = new TreeMap<>();

    void add(String word) {
        counts.merge(word, 1, Integer::sum);
    }

    List<Map.Entry<String, Integer>> commonest(int limit) {
        var byCount = Map.Entry.<String, Integer>comparingByValue().reversed();
        return counts.entrySet().stream().sorted(byCount).limit(limit).toList();
    }
}
