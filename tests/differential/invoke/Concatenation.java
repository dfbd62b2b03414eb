// gc-stress: 200
import java.util.List;

/** String concatenation and a record's own methods, which the VM links without method handles. */
public class Concatenation {
    record Empty() {}

    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, Object any) {}

    record Loud(String name) {
        @Override
        public String toString() {
            System.out.println("toString of " + name);
            return name.isEmpty() ? null : name;
        }

        @Override
        public boolean equals(Object other) {
            System.out.println("equals of " + name);
            return true;
        }

        @Override
        public int hashCode() {
            System.out.println("hashCode of " + name);
            return name.length();
        }
    }

    record Pair<T>(T first, T second) {}

    static String join(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, Object any) {
        return z + "|" + b + c + s + "\1" + i + "\2" + j + f + "\0" + d + text + any + ".";
    }

    public static void main(String[] arguments) {
        show(join(true, (byte) -128, 'a', (short) -1, Integer.MIN_VALUE, Long.MIN_VALUE, -0f, 1e300, null, null));
        show(join(false, (byte) 1, '\u20ac', (short) 2, 3, 4, Float.NaN, 0.1, "\u00e9", List.of("\ud83d\ude00")));
        String text = "t";
        String empty = "";
        char letter = '\u00ff';
        byte small = 7;
        float fraction = 1.5f;
        for (String each : List.of("" + text, text + empty, empty + text, "" + letter, "" + small, "" + fraction,
                     text + letter, small + text, "\u0100" + small, text + text + text, "" + (Object) null)) {
            show(each);
            System.out.println(each == text);
        }
        show(new Loud("one") + " and " + new Loud("") + 1 + new Loud("three"));
        int hash = 0;
        for (int round = 0; round < 30_000; round++) {
            hash = hash * 31 + ("<" + round + (char) round + (long) hash + ">").hashCode();
        }
        System.out.println(hash);

        List<All> records = List.of(new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, 0.0, "s", null),
                new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, 0.0, "s", null),
                new All(true, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, -0.0, "s", null),
                new All(false, (byte) -1, 'c', (short) 2, 3, 1L << 40, Float.NaN, 0.0, null, new Empty()));
        for (All each : records) {
            System.out.println(each + " " + each.hashCode() + " " + each.equals(records.get(0)) + " "
                    + each.equals(null) + " " + each.equals(new Empty()));
        }
        Pair<Loud> pair = new Pair<>(new Loud("left"), new Loud(""));
        System.out.println(pair.toString() + pair.hashCode() + pair.equals(new Pair<>(new Loud("a"), new Loud("b"))));
    }

    static void show(String text) {
        System.out.println(text.chars().boxed().toList() + " " + text.equals(new String(text.toCharArray())));
    }
}
