package rebrew.bridge;

import java.math.BigDecimal;

/** The Java types that JavaScript has values for, and how its numbers, strings and booleans turn into each. */
enum Scalar {
    BOOLEAN(boolean.class, Boolean.class, -1),
    CHAR(char.class, Character.class, 14),
    BYTE(byte.class, Byte.class, 10),
    SHORT(short.class, Short.class, 8),
    INT(int.class, Integer.class, 0),
    LONG(long.class, Long.class, 2),
    FLOAT(float.class, Float.class, 6),
    DOUBLE(double.class, Double.class, 4),
    STRING(String.class, String.class, -1);

    /** What LiveConnect alone does, such as dropping a fraction or parsing a string, costs at least this. */
    static final int LENIENT = 40;

    private static final Scalar[] ALL = values();
    private static final double LARGEST_EXACT = 0x1p53;

    private final Class<?> primitive;
    private final Class<?> box;
    private final int wholeNumberCost;

    Scalar(Class<?> primitive, Class<?> box, int wholeNumberCost) {
        this.primitive = primitive;
        this.box = box;
        this.wholeNumberCost = wholeNumberCost;
    }

    /** Null for any other type. */
    static Scalar of(Class<?> type) {
        for (Scalar scalar : ALL) {
            if (type == scalar.primitive || type == scalar.box) {
                return scalar;
            }
        }
        return null;
    }

    boolean isNumeric() {
        return wholeNumberCost >= 0;
    }

    /** Of a Number, a Boolean, a String or a Character. */
    int cost(Object value) {
        if (value instanceof Number number) {
            return isNumeric() ? numberCost(number) : LENIENT + (this == STRING ? 20 : 30);
        }
        if (value.getClass() == box) {
            return 0;
        }
        if (value instanceof String text && this == CHAR && text.length() == 1) {
            return 14;
        }
        // A string is parsed as the widest type on offer, so that nothing of it is lost.
        return LENIENT + (this == STRING ? 0 : this == BOOLEAN ? 30 : 20 - 2 * ordinal());
    }

    private int numberCost(Number number) {
        if (number instanceof Integer) {
            return holds(number.intValue()) ? wholeNumberCost : LENIENT + wholeNumberCost;
        }
        if (number instanceof Long) {
            return this == LONG ? 0 : holds(number.longValue()) ? 14 + wholeNumberCost : LENIENT + wholeNumberCost;
        }
        double value = number.doubleValue();
        boolean isWhole = value == Math.rint(value) && Math.abs(value) <= LARGEST_EXACT;
        if (isWhole && holds((long) value)) {
            return wholeNumberCost;
        }
        return this == DOUBLE ? 0 : this == FLOAT ? 2 : LENIENT + wholeNumberCost;
    }

    /** Bytes may be written unsigned. */
    private boolean holds(long value) {
        return this == INT      ? value == (int) value
                : this == SHORT ? value == (short) value
                : this == CHAR  ? value == (char) value
                                : this != BYTE || value >= Byte.MIN_VALUE && value <= 0xff;
    }

    /** Null stands for zero, or false. */
    Object convert(Object value) {
        if (value != null && value.getClass() == box) {
            return value;
        }
        if (this == STRING) {
            return value instanceof Double number ? format(number) : String.valueOf(value);
        }
        if (value instanceof String text && (this == BOOLEAN || this == CHAR && text.length() == 1)) {
            return this == BOOLEAN ? (Object) !text.isEmpty() : (Object) text.charAt(0);
        }
        Number number = toNumber(value);
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(Math.abs(number.doubleValue()) > 0);
            case CHAR -> Character.valueOf((char) number.intValue());
            case BYTE -> Byte.valueOf(number.byteValue());
            case SHORT -> Short.valueOf(number.shortValue());
            case INT -> Integer.valueOf(number.intValue());
            case LONG -> Long.valueOf(number.longValue());
            case FLOAT -> Float.valueOf(number.floatValue());
            default -> Double.valueOf(number.doubleValue());
        };
    }

    private Number toNumber(Object value) {
        if (value instanceof Number number) {
            return number;
        }
        if (value instanceof String text) {
            try {
                return this == LONG ? new BigDecimal(text.trim()) : Double.valueOf(text);
            } catch (NumberFormatException notANumber) {
                throw new Misuse("The string \"" + text + "\" is not a number, which a Java " + primitive + " must be");
            }
        }
        return value instanceof Character character ? (int) character : Boolean.TRUE.equals(value) ? 1 : 0;
    }

    /** As JavaScript writes a number, where Java would write 1.0E10. */
    private static String format(double value) {
        double size = Math.abs(value);
        if (size >= 1e-6 && size < 1e21 || size == 0) {
            return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
        }
        return Double.toString(value).replace(".0E", "E").replace("E-", "e-").replace("E", "e+");
    }
}
