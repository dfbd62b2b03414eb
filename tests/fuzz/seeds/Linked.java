class Linked<T extends Comparable<T>> implements Comparable<Linked<T>>, Cloneable {
    static Object last = new Linked<String>(null, 0);
    Linked<T> next;
    long weight;
    volatile int visits;

    Linked(Linked<T> next, int length) {
        this.next = length > 0 ? new Linked<>(next, length - 1) : next;
        weight = length;
    }

    @Override
    public synchronized int compareTo(Linked<T> other) {
        return other == null ? visits++ : Long.compare(weight++, other.weight);
    }

    @Deprecated(since = "1")
    Object walk(Object start, String name) throws CloneNotSupportedException {
        Comparable<Linked<T>> order = this;
        for (Linked<T> node = next; node != null; node = node.next) {
            synchronized (node) {
                start = order.compareTo(node) > 0 ? node.clone() : new int[name.length()];
            }
        }
        return last = start;
    }

    static String guard(Object value, int[] numbers) {
        StringBuilder log = new StringBuilder();
        try {
            log.append(((Number) value).intValue());
        } catch (ClassCastException | NullPointerException failure) {
            try {
                throw new IllegalStateException(log.append(numbers[9]).toString(), failure);
            } catch (RuntimeException again) {
                log.append(again.getMessage());
            }
        } finally {
            log.append(Linked.class.getName());
        }
        return log.toString();
    }
}
