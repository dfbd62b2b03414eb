package scale;

/** Inputs makes any number of classes from this one, by changing the digits of its name. */
public final class Part000000 {
    @Override
    public int hashCode() {
        return getClass().getName().hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Part000000;
    }
}
