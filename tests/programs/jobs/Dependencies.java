import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.TreeMultiset;
import com.google.common.eventbus.EventBus;
import com.google.common.eventbus.Subscribe;
import com.google.common.graph.GraphBuilder;
import com.google.common.graph.Graphs;
import com.google.common.graph.MutableGraph;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import com.google.common.math.BigIntegerMath;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.reflect.TypeToken;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;

/** For Guava: analyses a graph of packages, with caches, hashes, events and futures. */
public final class Dependencies {
    private final Multiset<Integer> sizes = TreeMultiset.create();

    @Subscribe
    void count(Integer size) {
        sizes.add(size / 50 * 50);
    }

    public static void main(String[] args) throws Exception {
        Random random = new Random(4);
        MutableGraph<String> graph = GraphBuilder.directed().build();
        for (int user = 1; user < 1500; user++) {
            for (int edge = 0; edge < 3; edge++) {
                graph.putEdge("package-" + user, "package-" + random.nextInt(user));
            }
        }
        LoadingCache<String, Integer> reach = CacheBuilder.newBuilder().maximumSize(200).recordStats().build(
                CacheLoader.from(name -> Graphs.reachableNodes(graph, name).size()));
        Dependencies listener = new Dependencies();
        EventBus bus = new EventBus();
        bus.register(listener);
        for (int request = 0; request < 2000; request++) {
            bus.post(reach.getUnchecked("package-" + random.nextInt(1 + random.nextInt(1500))));
        }
        System.out.println(Multisets.copyHighestCountFirst(listener.sizes) + " " + reach.stats().hitCount());

        BloomFilter<CharSequence> known = BloomFilter.create(Funnels.stringFunnel(UTF_8), 1500);
        graph.nodes().forEach(known::put);
        System.out.println(Graphs.hasCycle(graph) + " " + known.approximateElementCount());

        byte[] bytes = graph.nodes().toString().getBytes(UTF_8);
        ListeningExecutorService pool = MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(3));
        var hashes = List.of(Hashing.sha256(), Hashing.murmur3_128(), Hashing.farmHashFingerprint64(), Hashing.crc32());
        var digests = hashes.stream().map(hash -> pool.submit(() -> hash.hashBytes(bytes))).toList();
        System.out.println(Futures.allAsList(digests).get());
        pool.shutdown();

        System.out.println(
                UnsignedBytes.lexicographicalComparator().compare(bytes, "[package-1, zzzzzzz".getBytes(UTF_8)));
        System.out.println(new TypeToken<ImmutableList<Map<String, int[]>>>() {}.getSupertype(Iterable.class));
        System.out.println(Splitter.on(';').trimResults().withKeyValueSeparator('=').split("name=brew; version=2"));
        System.out.println(BigIntegerMath.sqrt(BigIntegerMath.factorial(60), RoundingMode.HALF_EVEN));
    }
}
