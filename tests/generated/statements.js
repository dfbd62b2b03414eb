// Random statements. Each can complete normally, so javac finds nothing unreachable, and each loop ends.
import { java, optional } from "./code.js";
import { expression, index, place, rareCondition } from "./expressions.js";
import { edgeValues, numericTypes } from "./prelude.js";
import { afford, costLimit, withVariables } from "./scope.js";

/**
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./scope.js").Scope} Scope
 */

/** @param {Scope} scope */
const operandsIn =
  (scope, depth = 1) =>
  /** @param {string} type */
  (type) =>
    expression(scope, type, scope.random.between(0, depth));

/**
 * Adds a value to the checksum. An object counts by its contents, never by its identity.
 * @param {string} name
 * @param {string} type
 */
export function observation(name, type) {
  if (type === "float" || type === "double") return `mixReal(${name});\n`;
  if (type === "boolean") return `mix(${name} ? 1 : 2);\n`;
  if (numericTypes.includes(type)) return `mix(${name});\n`;
  if (type === "Cell") return `if (${name} != null) mix(${name}.itsInt + ${name}.itsLong + ${name}.itsByte);\n`;
  if (type.slice(0, -2) in edgeValues) return `mix(java.util.Arrays.hashCode(${name}));\n`;
  if (/^(String|Integer|Long|Double|Character)$/.test(type)) return `mix(java.util.Objects.hashCode(${name}));\n`;
  return `mix(${name} == null ? 1 : 2);\n`;
}

/**
 * @param {Scope} scope
 * @returns {Code}
 */
export function block(scope, most = 3) {
  const inner = { ...scope, depth: scope.depth - 1 };
  return Array.from({ length: scope.random.between(1, most) }, () => optional(statement(inner)));
}

/** @param {Scope} scope */
function assignment(scope) {
  const { random, program } = scope;
  const type = random.pick(program.types);
  const target = place(scope, type, operandsIn(scope, 0), true);
  if (!numericTypes.includes(type) || random.chance(40)) return java`${target} = ${expression(scope, type, 3)};\n`;
  const isReal = type === "float" || type === "double";
  const operator = random.word(isReal ? "+ - * /" : "+ + - * ^ | & << >> >>>");
  const operandType = "+-*/".includes(operator) && random.chance(20) ? program.numericType() : type;
  return java`${target} ${operator}= ${expression(scope, operandType, 2)};\n`;
}

/**
 * A load, a store that may or may not change what it read, and the same load again.
 * @param {Scope} scope
 */
function aliasing(scope) {
  const type = scope.program.numericType();
  const [read, written] = [false, true].map((assigned) => place(scope, type, operandsIn(scope, 0), assigned));
  const look = java`mixReal(${read});\n`;
  return [optional(look), optional(java`${written} = ${expression(scope, type, 1)};\n`), look];
}

/**
 * A variable that lives for a few statements, which is how an object comes not to escape.
 * @param {Scope} scope
 */
function temporary(scope) {
  const { random, program } = scope;
  const type = random.chance(50) ? program.referenceType() : random.pick(program.types);
  const name = program.freshName("temporary");
  const operand = operandsIn(scope);
  const fresh = type === "Cell" && random.chance(70);
  const value = fresh ? java`new Cell(${operand("int")}, ${operand("long")})` : expression(scope, type, 2);
  const variable = { name, type, fixed: random.chance(60) };
  const body = block(withVariables(scope, variable, variable, variable));
  return java`{\n${type} ${name} = ${value};\n${body}${optional(observation(name, type))}}\n`;
}

/**
 * The head of a counted loop of about ten turns, at most 18.
 * @param {Scope} scope
 * @param {string} name
 */
function countedHead(scope, name) {
  const { random, program } = scope;
  const arrays = program.types.filter((type) => type.endsWith("[]"));
  const array = () => place(scope, random.pick(arrays), operandsIn(scope, 0), false);
  const low = random.pick([0, 0, 0, 0, 1, 2, java`(${rareCondition(scope)} ? -1 : 0)`, "round % 3"]);
  const high = random.choose([
    [4, () => random.between(0, 8)],
    [3, () => java`(${expression(scope, "int", 1)} & 7)`],
    [1, () => java`${expression(scope, "int", 0)} % 10`],
    [2, () => `(${rareCondition(scope)} ? 15 : 7)`],
    [arrays.length > 0 && 8, () => java`${array()}.length${random.pick(["", "", "", " - 1", " / 2"])}`],
  ]);
  const stride = random.word("1 1 1 1 2 3 7");
  if (random.chance(70))
    return java`int ${name} = ${low}; ${name} ${random.word("< < < <=")} ${high}; ${name} += ${stride}`;
  return java`int ${name} = ${high} - 1; ${name} ${random.word("> >= >=")} ${low}; ${name} -= ${stride}`;
}

/**
 * The head of a loop near the ends of its counter's range, where it may wrap round.
 * @param {Scope} scope
 * @param {string} name
 * @param {string} type
 */
function edgeHead(scope, name, type) {
  const { random } = scope;
  const edge = random.chance(70) ? `(${random.pick(edgeValues[type])})` : expression(scope, type, 0);
  const [towards, away, comparisons] = random.pick([
    ["+", "-", "< <= !="],
    ["-", "+", "> >= !="],
  ]);
  const stride = random.word("1 1 2 3 5 0x40000000 0x7fffffff");
  const start = java`(${type}) (${edge} ${away} ${random.below(9)})`;
  return java`${type} ${name} = ${start}; ${name} ${random.word(comparisons)} ${edge}; ${name} ${towards}= ${stride}`;
}

/** @param {Scope} scope */
function loop(scope) {
  const { random, program } = scope;
  const [name, label, guard] = ["i", "loop", "turns"].map((stem) => program.freshName(stem));
  const inside = { ...scope, turns: scope.turns * 6, loops: [...scope.loops, label] };
  /** @param {string} type */
  const body = (type, counter = true) => block(withVariables(inside, { name, type, fixed: true, counter }));
  const condition = () => expression(inside, "boolean", 2);
  const arrays = program.types.filter((type) => type.endsWith("[]"));
  return random.choose([
    [12, () => java`${label}: for (${countedHead(scope, name)}) {\n${body("int")}}\n`],
    [
      4,
      () => {
        const type = random.word("int int int long short byte char");
        const copy = java`${type} ${name} = ${name}Edge;\nif (++${guard} > 9) break;\n`;
        const head = edgeHead(scope, `${name}Edge`, type);
        return java`{\nint ${guard} = 0;\n${label}: for (${head}) {\n${copy}${body(type, false)}}\nmix(${guard});\n}\n`;
      },
    ],
    [2, () => java`{\nint ${name} = 0;\n${label}: while (${name}++ < 6 && ${condition()}) {\n${body("int")}}\n}\n`],
    [2, () => java`{\nint ${name} = 0;\n${label}: do {\n${body("int")}} while (++${name} < 6 && ${condition()});\n}\n`],
    [
      arrays.length > 0 && 3,
      () => {
        const type = random.pick(arrays);
        const element = type.slice(0, -2);
        return java`${label}: for (${element} ${name} : ${expression(scope, type, 0)}) {\n${body(element, false)}}\n`;
      },
    ],
  ]);
}

/** @param {Scope} scope */
function selection(scope) {
  const { random, program } = scope;
  const int = () => expression(scope, "int", 1);
  /** @type {[Code, string]} */
  const [selector, labels] = random.choose([
    [4, () => [java`${int()} % 6`, "-2 -1 0 1 2 3 5"]],
    [2, () => [int(), "0x80000000 -1 0 1 128 65535 0x7fffffff"]],
    [1, () => [int(), "0x7ffffffc 0x7ffffffd 0x7ffffffe 0x7fffffff"]],
    [2, () => [`round / ${Math.ceil(program.lateRound() / 3)}`, "0 1 2 3 4"]],
    [1, () => [java`Colour.values()[${int()} & 1 | round & 1]`, "RED GREEN BLUE"]],
    [program.has("String") && 3, () => [expression(scope, "String", 1), '"" "Aa" "BB" "input"']],
  ]);
  const cases = [...labels.split(" ").map((label) => `case ${label}`), "default"]
    .filter(() => random.chance(60))
    .map((label) =>
      optional(java`${label}:\n${block({ ...scope, depth: 1 }, 1)}${random.chance(70) ? "break;\n" : ""}`),
    );
  return java`switch (${selector}) {\n${cases}}\n`;
}

/** @param {Scope} scope */
function guarded(scope) {
  const { random, program } = scope;
  const name = program.freshName("thrown");
  const particular = random.word(
    "Fault ArithmeticException NullPointerException IndexOutOfBoundsException ClassCastException LinkageError",
  );
  const shallow = { ...scope, depth: 1 };
  /** @param {string} type */
  const handler = (type) => java` catch (${type} ${name}) {\n${optional(`caught(${name});\n`)}${block(shallow, 1)}}`;
  const body = block(scope);
  const cleanup = () => java` finally {\n${block(shallow, 2)}}`;
  const ending = random.choose([
    [4, () => handler("RuntimeException")],
    [2, () => handler(particular)],
    [1, () => [handler(particular), handler("Throwable")]],
    [2, cleanup],
    [1, () => [handler("RuntimeException"), cleanup()]],
  ]);
  return optional(java`try {\n${body}}${ending}\n`, body);
}

/** @param {Scope} scope */
function jump(scope) {
  const { random, method, loops } = scope;
  const condition = random.chance(50) ? rareCondition(scope) : expression(scope, "boolean", 2);
  return random.choose([
    [loops.length > 0 && 6, () => java`if (${condition}) ${random.word("break continue")} ${random.pick(loops)};\n`],
    [scope.mayReturn && 2, () => java`if (${condition}) return ${expression(scope, method.returns, 1)};\n`],
    [1, () => java`if (${rareCondition(scope)}) throw new Fault(${expression(scope, "int", 0)});\n`],
  ]);
}

/** @param {Scope} scope */
function bulkOperation(scope) {
  const { random, program } = scope;
  const type = random.pick(program.types.filter((candidate) => candidate.endsWith("[]")));
  const operand = operandsIn(scope, 0);
  const position = () => index(scope, operand);
  if (random.chance(30)) return java`java.util.Arrays.fill(${operand(type)}, ${operand(type.slice(0, -2))});\n`;
  return java`System.arraycopy(${operand(type)}, ${position()}, ${operand(type)}, ${position()}, ${random.below(4)});\n`;
}

/**
 * @param {Scope} scope
 * @returns {Code}
 */
export function statement(scope) {
  const { random, program } = scope;
  const nests = scope.depth > 0 && scope.method.cost < costLimit;
  const condition = () => expression(scope, "boolean", 2);
  /** @param {(body: Code) => Code} wrap */
  const around = (wrap) => {
    const body = block(scope);
    return optional(wrap(body), body);
  };
  const lock = () => expression(scope, program.has("Cell") ? "Cell" : program.referenceType(), 0);
  return random.choose([
    [30, () => assignment(scope)],
    [4, () => java`mix(${expression(scope, random.word("int int long"), 3)});\n`],
    [4, () => aliasing(scope)],
    [5, () => jump(scope)],
    [program.types.some((type) => type.endsWith("[]")) && 2, () => bulkOperation(scope)],
    [nests && 7, () => around((body) => java`if (${condition()}) {\n${body}}\n`)],
    [nests && 6, () => java`if (${condition()}) {\n${block(scope, 2)}} else {\n${block(scope, 2)}}\n`],
    [nests && 4, () => around((body) => java`if ${rareCondition(scope)} {\n${body}}\n`)],
    [nests && 8, () => temporary(scope)],
    [nests && program.has("loops") && scope.turns < 30 && 16, () => (afford(scope, 30) ? loop(scope) : jump(scope))],
    [nests && program.has("switches") && 6, () => selection(scope)],
    [nests && program.has("handlers") && 10, () => guarded(scope)],
    [nests && program.has("locks") && 6, () => around((body) => java`synchronized (${lock()}) {\n${body}}\n`)],
  ]);
}
