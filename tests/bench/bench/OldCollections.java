package bench;

import java.util.Enumeration;
import java.util.Hashtable;
import java.util.Stack;
import java.util.StringTokenizer;
import java.util.Vector;

/** Code as it was written for JDK 1.0, where every call on a collection or a buffer takes a lock. */
final class OldCollections implements Workload {
    private final String text = String.join(" ", Texts.words(150_000));

    @Override
    public long run() {
        Hashtable<String, Vector<Integer>> positions = new Hashtable<>();
        Stack<String> pending = new Stack<>();
        StringTokenizer tokens = new StringTokenizer(text);
        for (int position = 0; tokens.hasMoreTokens(); position++) {
            String word = tokens.nextToken();
            if (!positions.containsKey(word)) {
                positions.put(word, new Vector<>());
                pending.push(word);
            }
            positions.get(word).addElement(position);
        }
        long sum = 0;
        while (!pending.empty()) {
            String word = pending.pop();
            StringBuffer line = new StringBuffer(word).append(':');
            for (Enumeration<Integer> each = positions.get(word).elements(); each.hasMoreElements();) {
                line.append(' ').append(each.nextElement().intValue());
            }
            for (int at = 0; at < line.length(); at++) {
                sum = sum * 3 + line.charAt(at);
            }
        }
        return sum;
    }
}
