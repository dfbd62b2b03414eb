package com.example;

/** Stands in for a library, in the jar that the manual calls guava.jar. */
public final class Joiner {
    private Joiner() {}

    public static String join(String label, int number) {
        return label + "=" + number;
    }
}
