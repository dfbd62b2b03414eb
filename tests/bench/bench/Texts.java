package bench;

import java.util.Random;

/** Seeded text with a skewed vocabulary, as prose has. */
final class Texts {
    private static final String[] SYLLABLES = "ka to mi ren sol va du pe lin or ash ti gro ne ub el".split(" ");

    private Texts() {}

    static String[] words(int count) {
        Random random = new Random(7);
        String[] words = new String[count];
        for (int index = 0; index < count; index++) {
            StringBuilder word = new StringBuilder();
            for (int rank = 1 + random.nextInt(1 << 1 + random.nextInt(14)); rank > 0; rank /= SYLLABLES.length) {
                word.append(SYLLABLES[rank % SYLLABLES.length]);
            }
            words[index] = word.toString();
        }
        return words;
    }
}
