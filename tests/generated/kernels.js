// Tight loops over longer arrays, of the kind that is unrolled or put on vectors. The arrays may be the same one, and
// the offsets and bounds change from round to round.
import { java, optional } from "./code.js";
import { edgeValues, filledArray, inputOf } from "./prelude.js";

/** @typedef {import("./code.js").Code} Code */

const length = 48;

/**
 * Declares a method that runs one such loop, and returns a statement that calls it.
 * @param {import("./program.js").Program} program
 */
export function kernelCall(program) {
  const { random } = program;
  const type = random.word("int int int long float float double byte short char");
  const isReal = type === "float" || type === "double";
  const element = () => `${random.word("a b")}[i${random.pick(["", "", "", " + offset", " + 1", " - 1", " + 4"])}]`;

  /** @type {(depth: number) => Code} */
  const value = (depth) => {
    const next = () => value(depth - 1);
    const leaf = () => random.pick([element(), element(), element(), "k", "i", `(${random.pick(edgeValues[type])})`]);
    if (depth === 0) return leaf();
    const code = random.choose([
      [2, leaf],
      [8, () => java`(${next()} ${random.word(isReal ? "+ - * /" : "+ - * & | ^")} ${next()})`],
      [!isReal && 3, () => java`(${next()} ${random.word("<< >> >>>")} ${random.word("1 7 33 offset")})`],
      [2, () => java`Math.${random.word("min max")}(${next()}, ${next()})`],
      [1, () => java`${random.word("Math.abs -")}(${next()})`],
      [2, () => java`(${next()} ${random.word("< <= > >= == !=")} ${leaf()} ? ${leaf()} : ${leaf()})`],
      [isReal && 1, () => java`Math.sqrt(${next()})`],
      [1, () => java`((${type}) (${random.word("int float")}) ${next()})`],
    ]);
    return optional(code, "k");
  };
  const step = () => {
    const target = random.chance(80) ? element() : "total";
    return optional(java`${target} ${random.word("= = +=")} (${type}) (${value(random.below(3))});\n`);
  };
  const head = random.choose([
    [8, () => "int i = from; i < to; i++"],
    [2, () => "int i = from; i <= to; i++"],
    [2, () => "int i = 9; i < a.length - 9; i++"],
    [2, () => `int i = from; i < to; i += ${random.between(2, 3)}`],
    [2, () => "int i = to; i > from; i--"],
  ]);
  const [name, first, second] = ["kernel", "first", "second"].map((stem) => program.freshName(stem));
  const body = Array.from({ length: random.between(1, 2) }, step);
  const renewal = `${filledArray(`${type}[]`)}(${length})`;
  for (const array of [first, second]) program.declare(array, `static ${type}[] ${array} = ${renewal};\n`);
  program.declare(
    name,
    java`static ${type} ${name}(${type}[] a, ${type}[] b, int from, int to, int offset, ${type} k) {
      ${type} total = 0;
      for (${head}) {
        ${body}}
      return total;
    }\n`,
  );
  const limit = `round > ${program.lateRound()} ? random() % ${length + 4} : 24 + round % 14`;
  return java`if (round % 4 == 0 || round > LATE) {
    if (round % 16 == 0) ${first} = ${renewal};
    if (round % 64 == 0) ${second} = ${renewal};
    mixReal(${name}(${first}, round % 3 == 0 ? ${first} : ${second}, 9 + round % 5, ${limit}, round % 19 - 9, ${inputOf(type)}));
    mix(java.util.Arrays.hashCode(${first}) + java.util.Arrays.hashCode(${second}));
  }\n`;
}
