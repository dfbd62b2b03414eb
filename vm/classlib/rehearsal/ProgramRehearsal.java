import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Scanner;
import java.util.Stack;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Does what most small programs do. The build notes which classes it loads, and has them loaded in the snapshot for
 * `run`. They are not initialised there, since a program may first set the properties that they read.
 */
public final class ProgramRehearsal {
    private ProgramRehearsal() {}

    public static void main(String[] arguments) throws IOException {
        List<String> words = read();
        collect(words);
        stream(words);
        System.out.printf("%5d %s %.2f%n", 1L, 'c', Math.PI);
        System.out.printf(Locale.US, "%,.1f", new Random(1).nextDouble() + Math.random());
        PrintWriter writer = new PrintWriter(System.out);
        new IllegalStateException(new IllegalArgumentException()).printStackTrace(writer);
        writer.flush();
    }

    private static List<String> read() throws IOException {
        new BufferedReader(new InputStreamReader(System.in)).readLine();
        Scanner scanner = new Scanner("1 2.5 three four\n");
        double sum = scanner.nextInt() + scanner.nextDouble();
        String line = scanner.next() + scanner.nextLine() + " " + sum;
        new StringTokenizer(line).nextToken();
        return new ArrayList<>(Arrays.asList(line.replaceAll("[^a-z ]+", "").split("\\s+")));
    }

    private static void collect(List<String> words) {
        int[] numbers = {3, 1, 2};
        Arrays.sort(numbers);
        Collections.sort(words);
        words.sort(Comparator.comparingInt(String::length).reversed());
        for (Map<String, Integer> counts :
                Arrays.<Map<String, Integer>>asList(new HashMap<>(), new LinkedHashMap<>(), new TreeMap<>())) {
            words.forEach(word -> counts.merge(word, 1, Integer::sum));
            System.out.println(counts + " " + counts.keySet() + counts.values());
        }
        Stack<String> stack = new Stack<>();
        stack.addAll(words);
        System.out.println(Arrays.asList(stack, new LinkedList<>(words), new ArrayDeque<>(words), new HashSet<>(words),
                new TreeSet<>(words), new PriorityQueue<>(words)));
    }

    private static void stream(List<String> words) {
        words.stream().filter(word -> !word.isEmpty()).map(String::toUpperCase).sorted().collect(Collectors.toList());
        words.stream().collect(Collectors.groupingBy(String::length));
        words.stream().mapToInt(String::length).sum();
        words.stream().findFirst().ifPresent(System.out::println);
        IntStream.range(0, 2).mapToObj(Integer::toString).collect(Collectors.joining(","));
    }
}
