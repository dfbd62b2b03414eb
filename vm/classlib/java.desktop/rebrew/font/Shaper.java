package rebrew.font;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * Chooses the characters that show a run of text, from Unicode's own composed, joined and mirrored forms. It reads no
 * OpenType tables, so it serves Latin, Greek, Cyrillic, Hebrew and Arabic, but not the scripts that reorder letters.
 */
public final class Shaper {
    /** In place of a character that is shown as part of an earlier one. */
    public static final int ABSORBED = -1;

    // Each mirrors its neighbour.
    private static final String MIRRORED = "()<>[]{}\u00ab\u00bb\u2039\u203a\u2264\u2265";
    // From U+FB00 on. The longer ones come later, and win.
    private static final String[] LATIN_LIGATURES = {"ff", "fi", "fl", "ffi", "ffl"};
    private static final char TATWEEL = '\u0640';
    private static final char JOINER = '\u200d';

    /** Unicode lists a letter's forms together: isolated and final, and for most then initial and medial. */
    private static final class Arabic {
        // The first form and how many there are, for each letter and each ligature of two.
        static final Map<String, int[]> FORMS = new HashMap<>();

        static {
            addForms('\ufb50', '\ufbb1');
            addForms('\ufbfc', '\ufbff');
            addForms('\ufe80', '\ufefc');
        }

        private static void addForms(char first, char last) {
            for (char form = first; form <= last; form++) {
                String letters = Normalizer.normalize(String.valueOf(form), Normalizer.Form.NFKC);
                FORMS.putIfAbsent(letters, new int[] {form, 0});
                FORMS.get(letters)[1]++;
            }
        }

        static int formCount(char letter) {
            int[] forms = FORMS.get(String.valueOf(letter));
            return letter == TATWEEL || letter == JOINER ? 4 : forms == null ? 0 : forms[1];
        }
    }

    private final char[] text;
    private final int contextStart;
    private final int contextEnd;
    private final IntPredicate displayable;

    public Shaper(char[] text, int contextStart, int contextEnd, IntPredicate displayable) {
        this.text = text;
        this.contextStart = contextStart;
        this.contextEnd = contextEnd;
        this.displayable = displayable;
    }

    /** A code point, or {@link #ABSORBED}, for each char from {@code start} up to {@code end}. */
    public int[] shape(int start, int end, boolean rightToLeft, boolean ligatures) {
        int[] shaped = new int[end - start];
        for (int index = start; index < end;) {
            int shown = Character.codePointAt(text, index, end);
            int length = Character.charCount(shown);
            if (shown >= 0x0621 && shown <= 0x06d3 && Arabic.formCount((char) shown) > 0) {
                length = index + 1 < end && Arabic.FORMS.containsKey(new String(text, index, 2)) ? 2 : 1;
                int joined = join(index, length);
                if (displayable.test(joined)) {
                    shown = joined;
                } else {
                    length = 1;
                }
            } else if (rightToLeft && MIRRORED.indexOf(shown) >= 0) {
                shown = MIRRORED.charAt(MIRRORED.indexOf(shown) ^ 1);
            } else if (ligatures && shown == 'f') {
                String ahead = new String(text, index, Math.min(3, end - index));
                for (int number = 0; number < LATIN_LIGATURES.length; number++) {
                    if (ahead.startsWith(LATIN_LIGATURES[number]) && displayable.test(0xfb00 + number)) {
                        shown = 0xfb00 + number;
                        length = LATIN_LIGATURES[number].length();
                    }
                }
            }
            for (; index + length < end && isMark(text[index + length]); length++) {
                String composed =
                        Normalizer.normalize(Character.toString(shown) + text[index + length], Normalizer.Form.NFC);
                if (composed.length() != 1 || !displayable.test(composed.charAt(0))) {
                    break;
                }
                shown = composed.charAt(0);
            }
            shaped[index++ - start] = shown;
            while (--length > 0) {
                shaped[index++ - start] = ABSORBED;
            }
        }
        return shaped;
    }

    private int join(int index, int length) {
        int[] forms = Arabic.FORMS.get(new String(text, index, length));
        if (forms == null) {
            return text[index];
        }
        boolean before = forms[1] >= 2 && Arabic.formCount(neighbour(index - 1, -1)) == 4;
        boolean after = forms[1] == 4 && Arabic.formCount(neighbour(index + length, 1)) >= 2;
        return forms[0] + (before ? 1 : 0) + (after ? 2 : 0);
    }

    /** The nearest character that is no mark, from {@code index} on in one direction. */
    private char neighbour(int index, int direction) {
        for (int at = index; at >= contextStart && at < contextEnd; at += direction) {
            if (!isMark(text[at])) {
                return text[at];
            }
        }
        return ' ';
    }

    private static boolean isMark(char character) {
        return character >= 0x0300 && Character.getType(character) == Character.NON_SPACING_MARK;
    }
}
