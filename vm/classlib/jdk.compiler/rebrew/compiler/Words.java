package rebrew.compiler;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One line of assembly, read word by word. What is wrong with it is thrown as a Mistake that points at the word. */
final class Words {
    /** Its offsets are in the file. */
    record Word(String text, boolean isQuoted, int start, int end) {
        Mistake mistake(String message) {
            return new Mistake(start, end, message);
        }
    }

    @SuppressWarnings("serial")
    static final class Mistake extends RuntimeException {
        final int start;
        final int end;

        Mistake(int start, int end, String message) {
            super(message, null, false, false);
            this.start = start;
            this.end = end;
        }
    }

    private final List<Word> words = new ArrayList<>();
    private int next;

    /** A semicolon starts a comment only at the start of a word, since descriptors hold them. */
    Words(String file, int start, int end) {
        for (int at = start; at < end && file.charAt(at) != ';';) {
            char first = file.charAt(at);
            int stop = at + 1;
            if (first == '"') {
                while (stop < end && file.charAt(stop) != '"') {
                    stop += file.charAt(stop) == '\\' ? 2 : 1;
                }
                if (stop >= end) {
                    throw new Mistake(at, end, "this string has no closing quote");
                }
                words.add(new Word(unescape(file, at + 1, stop), true, at, ++stop));
            } else if (!isSpace(first)) {
                while (!isMark(first) && stop < end && !isSpace(file.charAt(stop)) && !isMark(file.charAt(stop))) {
                    stop++;
                }
                words.add(new Word(file.substring(at, stop), false, at, stop));
            }
            at = stop;
        }
    }

    private static boolean isSpace(char character) {
        return character <= ' ' || Character.isSpaceChar(character);
    }

    private static boolean isMark(char character) {
        return character == ':' || character == '=';
    }

    private static String unescape(String file, int start, int end) {
        StringBuilder text = new StringBuilder();
        try {
            int plain = start;
            for (int at = start; at < end; at += file.charAt(at) == '\\' ? 2 : 1) {
                if (file.startsWith("\\u", at)) {
                    text.append(file.substring(plain, at).translateEscapes());
                    plain = at + 6;
                    text.append((char) Integer.parseInt(file, at + 2, plain, 16));
                }
            }
            return text.append(file.substring(plain, end).translateEscapes()).toString();
        } catch (IllegalArgumentException | IndexOutOfBoundsException failure) {
            throw new Mistake(start, end, "this string has an escape that is not valid");
        }
    }

    boolean hasNext() {
        return next < words.size();
    }

    int remaining() {
        return words.size() - next;
    }

    boolean is(int ahead, String text) {
        return ahead < remaining() && !words.get(next + ahead).isQuoted && words.get(next + ahead).text.equals(text);
    }

    boolean nextIsAmong(Set<String> texts) {
        return hasNext() && texts.contains(words.get(next).text);
    }

    boolean skip(String text) {
        boolean found = is(0, text);
        next += found ? 1 : 0;
        return found;
    }

    /** From the next word to the last. */
    Word rest() {
        return new Word("", false, words.get(next).start, words.get(words.size() - 1).end);
    }

    Word last() {
        return words.get(next - 1);
    }

    Word word(String expected) {
        if (!hasNext()) {
            throw last().mistake("expected " + expected + " after this");
        }
        return words.get(next++);
    }

    String text(String expected, Predicate<String> isValid) {
        Word word = word(expected);
        if (!isValid.test(word.text)) {
            throw word.mistake("expected " + expected);
        }
        return word.text;
    }

    void expect(String text) {
        text("\"" + text + "\"", text::equals);
    }

    void expectEnd() {
        if (hasNext()) {
            throw rest().mistake("expected the end of the line");
        }
    }

    int number(int least, int most) {
        String expected = "a whole number from " + least + " to " + most;
        if (!(literal(expected, 'I') instanceof Integer number) || number < least || number > most) {
            throw last().mistake("expected " + expected);
        }
        return number;
    }

    /** A string, or a number of the type whose descriptor is given; for any other letter an int or a float. */
    Object literal(String expected, char type) {
        Word word = word(expected);
        String text = word.text;
        if (word.isQuoted) {
            return text;
        }
        boolean isWhole = text.matches("[-+]?(0[xX]\\p{XDigit}+|\\d+)[lL]?");
        try {
            if (type == 'D' || type == 'J' && !isWhole) {
                return Double.valueOf(text);
            } else if (type == 'F' || !isWhole) {
                return Float.valueOf(text);
            }
            boolean isHex = text.contains("x") || text.contains("X");
            BigInteger number = new BigInteger(text.replaceAll("0[xX]|[lL]", ""), isHex ? 16 : 10);
            if (number.bitLength() > (type == 'J' ? Long.SIZE : Integer.SIZE) - (isHex ? 0 : 1)) {
                throw word.mistake("this number is too large for " + (type == 'J' ? "a long" : "an int"));
            }
            return type == 'J' ? (Object) number.longValue() : (Object) number.intValue();
        } catch (NumberFormatException failure) {
            throw word.mistake("expected " + expected);
        }
    }

    String className() {
        return text("a class's name, such as java/lang/Object", name -> !name.isEmpty()).replace('.', '/');
    }

    String fieldDescriptor() {
        return text("a descriptor, such as I or Ljava/lang/String;", Words::isFieldDescriptor);
    }

    private static boolean isFieldDescriptor(String text) {
        return text.matches("\\[*+([ZBCSIJFD]|L[^;.\\[]+;)");
    }

    /** A name with its method descriptor, split at the bracket. */
    String[] method(String example) {
        String text = word("a method, such as " + example).text;
        if (!text.matches("[^(]+\\((\\[*+([ZBCSIJFD]|L[^;.\\[]+;))*+\\).+")
                || !text.endsWith(")V") && !isFieldDescriptor(text.substring(text.indexOf(')') + 1))) {
            throw last().mistake("expected a method with its descriptor, such as " + example);
        }
        return new String[] {text.substring(0, text.indexOf('(')), text.substring(text.indexOf('('))};
    }
}
