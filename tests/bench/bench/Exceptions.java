package bench;

/** Failure as control flow: rejected input, with stack traces, and a traceless jump out of deep recursion. */
final class Exceptions implements Workload {
    private static final class Escape extends Exception {
        private static final long serialVersionUID = 1;

        final int value;

        Escape(int value) {
            super(null, null, false, false);
            this.value = value;
        }
    }

    private final String[] fields = Texts.words(20_000);
    private int cleanUps;

    Exceptions() {
        for (int at = 0; at < fields.length; at += 2) {
            fields[at] = Integer.toString(at);
        }
    }

    @Override
    public long run() {
        long sum = 0;
        cleanUps = 0;
        for (String field : fields) {
            try {
                sum += Integer.parseInt(field);
            } catch (NumberFormatException rejected) {
                sum += rejected.getMessage().length();
            }
            try {
                sum += descend(field.length() * 2, field.hashCode());
            } catch (Escape escape) {
                sum += escape.value;
            }
        }
        return sum + cleanUps;
    }

    private int descend(int depth, int value) throws Escape {
        if (depth == 0 && value % 3 == 0) {
            throw new Escape(value);
        }
        try {
            return depth == 0 ? value : 1 + descend(depth - 1, value * 31 + depth);
        } finally {
            cleanUps++;
        }
    }
}
