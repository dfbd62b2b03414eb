// The types that programs use, their edge values, and the members that any program may need.

/** @typedef {import("./code.js").Declaration} Declaration */

export const narrowTypes = ["byte", "short", "char"];
export const numericTypes = ["int", "long", "float", "double", ...narrowTypes];
export const primitiveTypes = [...numericTypes, "boolean"];

/** @type {Record<string, string[]>} */
export const edgeValues = Object.fromEntries(
  Object.entries({
    int: `0 1 -1 2 -2 3 5 7 -7 8 10 16 31 32 33 63 64 100 127 128 -128 -129 255 256 1000 32767 -32768 65535 65536
      16777217 0x40000000 0x55555555 0x7ffffffe 0x7fffffff 0x80000000 0x80000001`,
    long: `0L 1L -1L 2L -2L 3L 7L 10L 63L 64L 255L 0x7fffffffL 0x80000000L -0x80000000L 0xffffffffL 0x100000000L
      9007199254740993L 0x20000020000001L 6364136223846793005L Long.MAX_VALUE Long.MIN_VALUE`,
    float: `0f -0f 1f -1f 2f 0.5f -0.5f 0.1f 2.5f 0.49999997f 16777216f 2147483648f -2147483904f 1e19f Float.NaN
      Float.MIN_VALUE Float.MAX_VALUE Float.POSITIVE_INFINITY Float.NEGATIVE_INFINITY`,
    double: `0d -0d 1d -1d 2d 0.5 -0.5 0.1 2.5 -3.5 0.49999999999999994 2147483647.5 -2147483648.5 4294967296d 1e19
      -1e19 1e300 Double.NaN Double.MIN_VALUE Double.MAX_VALUE Double.POSITIVE_INFINITY Double.NEGATIVE_INFINITY`,
    byte: "(byte)0 (byte)1 (byte)-1 (byte)127 (byte)-128",
    short: "(short)0 (short)1 (short)-1 (short)256 (short)32767 (short)-32768",
    char: "'a' 'Z' (char)0 (char)255 (char)256 (char)0x8000 (char)0xffff",
    boolean: "true false",
    String: '"" "a" "Aa" "BB" "brew" "-17" "caf\\u00e9" "\\u4e2d\\u6587abcdefgh" "abcdefghijkl"',
  }).map(([type, values]) => [type, values.split(/\s+/)]),
);

/** @type {Record<string, string>} */
export const boxes = { int: "Integer", long: "Long", double: "Double", char: "Character" };

/** @param {string} type */
const identifier = (type) => type[0].toUpperCase() + type.slice(1).replace("[]", "s");

/** @param {string} type a call that gives a different value each time, often an edge value */
export const inputOf = (type) => `next${identifier(type)}()`;

/** @param {string} type the field of a Cell that has it */
export const cellField = (type) => `its${identifier(type)}`;

export const cellFieldTypes = [...primitiveTypes, "Cell", "Object", "int[]"];
export const arrayTypes = [...primitiveTypes, "Cell", "Object", "int[]"].map((type) => `${type}[]`);

/** @param {string} type a call that makes an array of the given length, full of inputs */
export const filledArray = (type) => `new${identifier(type.replace("[][]", "Table"))}`;

/** @type {Record<string, string>} */
const ordinaryInputs = {
  int: "(random() - 16384) * (random() % 3 == 0 ? 130003 : 1)",
  long: "noise",
  float: "(random() - 16384) / 7f",
  double: "(random() - 16384) / 7d",
  byte: "(byte) random()",
  short: "(short) (random() * 3)",
  char: "(char) (random() * 3)",
  boolean: "random() % 8 != 0",
  String: '"input"',
};

/** @param {string} type */
function inputMethod(type) {
  const table = `edge${identifier(type)}s`;
  const edge = `${table}[random() % ${edgeValues[type].length}]`;
  return [
    `static final ${type}[] ${table} = {${edgeValues[type].join(", ")}};`,
    `static ${type} ${inputOf(type)} { return random() % 2 == 0 ? ${edge} : ${ordinaryInputs[type]}; }`,
  ];
}

/** @param {string} type */
function arrayMethod(type) {
  const element = type.slice(0, -2);
  const value = { Cell: "new Cell(i, 1)", Object: "i", "int[]": "newInts(8)" }[element] ?? inputOf(element);
  return `static ${type} ${filledArray(type)}(int length) {
    ${type} array = new ${type.replace("[]", "[length]")};
    for (int i = 0; i < length; i++) array[i] = ${value};
    return array;
  }`;
}

const members = [
  "static int round;",
  "static long sum;",
  "static long noise = 1;",
  "static int random() { return (int) ((noise = noise * 6364136223846793005L + 1442695040888963407L) >>> 49); }",
  "static void mix(long value) { sum = (sum ^ value ^ sum >>> 29) * 0x9e3779b97f4a7c15L + 1; }",
  "static void mixReal(double value) { mix(Double.doubleToLongBits(value)); }",
  "static String clip(String text) { return text != null && text.length() > 24 ? text.substring(0, 9) : text; }",
  "static int details = 12;",
  // Messages and stack traces are slow to make, so only a few count: those from the end, when the code is compiled.
  `static void caught(Throwable thrown) {
    mix(thrown.getClass().getName().length());
    if (round < LATE || random() % 8 != 0 || details-- <= 0) return;
    String message = String.valueOf(thrown.getMessage());
    StackTraceElement[] frames = thrown.getStackTrace();
    // The name of a lambda's class holds an address, and Rebrew's library has no names for its local variables.
    boolean namesLibraryVariable = thrown instanceof NullPointerException && frames[0].getModuleName() != null;
    if (!message.contains("$Lambda") && !namesLibraryVariable) mix(message.hashCode());
    for (StackTraceElement frame : frames) {
      if (frame.getMethodName().equals("run")) break;
      if (frame.getModuleName() == null) mix(frame.getLineNumber());
    }
  }`,
  `static class Fault extends RuntimeException {
    final int code;
    Fault(int code) { super("fault", null, false, code % 4 == 0); this.code = code; }
  }`,
  "static final int[] cellInts = new int[9];",
  `static final class Cell {
    ${cellFieldTypes.map((type) => `${type} ${cellField(type)};`).join(" ")}
    final int fixed;
    Cell(int first, long second) { fixed = itsInt = first; itsLong = second; itsCell = this; itsInts = cellInts; }
    Cell(Cell next, double value) { fixed = 7; itsCell = next; itsDouble = value; itsInts = cellInts; }
    Cell plus(Cell other) { return new Cell(itsInt + other.itsInt, itsLong ^ other.itsLong); }
    synchronized int bump(int step) { return itsInt += 100 / step; }
  }`,
  `interface Operation {
    int apply(int value);
    default int twice(int value) { return apply(apply(value)); }
  }`,
  "enum Colour { RED, GREEN, BLUE }",
  "record Pair(int left, double right) {}",
  ...Object.keys(edgeValues).flatMap(inputMethod),
  ...arrayTypes.map(arrayMethod),
];

/** @type {Declaration[]} */
export const prelude = members.map((code) => ({
  name: /(\w+)(?: =|;|\(| extends| \{)/.exec(code)?.[1] ?? "",
  code: `${code}\n`,
}));
