// Random expressions. Each has exactly the type that was asked for, and binds as tightly as a cast.
import { commas, java, optional } from "./code.js";
import { boxes, cellField, cellFieldTypes, edgeValues, filledArray, inputOf, narrowTypes } from "./prelude.js";
import { afford, costLimit } from "./scope.js";

/**
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./scope.js").Scope} Scope
 * @typedef {[number | false, () => Code][]} Choices
 * @typedef {(type: string) => Code} Operand makes a smaller expression
 */

/**
 * The simplest value of a type. It is never null.
 * @param {string} type
 */
export function plainValue(type) {
  if (type in edgeValues) return edgeValues[type][type === "float" || type === "double" ? 2 : 1];
  if (type.endsWith("[]")) return `${filledArray(type)}(9)`;
  const box = Object.keys(boxes).find((primitive) => boxes[primitive] === type);
  if (box) return `${type}.valueOf(${edgeValues[box][1]})`;
  const values = { Cell: "new Cell(1, 2)", Shape: "new Shape()", Operation: "((Operation) Math::abs)" };
  return new Map(Object.entries(values)).get(type) ?? '((Object) "object")';
}

/** @param {Scope} scope a condition that first holds once the code is hot, or only now and then */
export function rareCondition({ random, program }) {
  const when = program.lateRound();
  return random.pick([
    `(round == ${when})`,
    `(round > ${when})`,
    `(round > ${when} && round % ${random.between(2, 9)} == 0)`,
    `(round % ${random.between(50, 300)} == 49)`,
  ]);
}

/**
 * An index that is usually within an array of eight.
 * @param {Scope} scope
 * @param {Operand} operand
 */
export function index(scope, operand) {
  const { random } = scope;
  const counters = scope.variables.filter(({ counter }) => counter);
  const counter = () => random.pick(counters).name;
  return random.choose([
    [6, () => random.below(4)],
    [8, () => java`${operand("int")} & 7`],
    [counters.length > 0 && 24, counter],
    [counters.length > 0 && 8, () => counter() + random.pick([" + 1", " - 1", " >> 1", " * 2", " % 8", " & 7"])],
    [counters.length > 0 && 2, () => `${random.pick([7, 8, counter()])} - ${counter()}`],
    [2, () => java`${rareCondition(scope)} ? ${operand("int")} : ${random.below(8)}`],
    [1, () => java`${operand("int")} ${random.pick([">>> 29", ">>> 28", "% 8", "& 15"])}`],
  ]);
}

/**
 * Something to read or assign: a variable, a field or an element.
 * @param {Scope} scope
 * @param {string} type
 * @param {Operand} operand
 * @param {boolean} assigned
 */
export function place(scope, type, operand, assigned) {
  const { random, program } = scope;
  const variables = scope.variables.filter((variable) => variable.type === type && !(assigned && variable.fixed));
  /** @param {string} holder */
  const plain = (holder) => {
    const candidates = scope.variables.filter((variable) => variable.type === holder);
    if (candidates.length > 0 && random.chance(75)) return random.pick(candidates).name;
    return random.chance(80) ? program.staticField(holder) : java`(${operand(holder)})`;
  };
  return random.choose([
    [variables.length > 0 && 12, () => random.pick(variables).name],
    [2, () => program.staticField(type)],
    [program.has("Cell") && cellFieldTypes.includes(type) && 5, () => java`${plain("Cell")}.${cellField(type)}`],
    [program.has(`${type}[]`) && 6, () => java`${plain(`${type}[]`)}[${index(scope, operand)}]`],
  ]);
}

/**
 * @param {Scope} scope
 * @param {string} type int or long
 * @param {Operand} operand
 * @returns {Choices}
 */
function integral({ random, program }, type, operand) {
  const [same, box] = [() => operand(type), boxes[type]];
  const constant = () => random.pick(edgeValues[type].slice(1));
  const risky = program.has("faults");
  return [
    [24, () => java`(${same()} ${random.word("+ + - - * & | ^")} ${same()})`],
    [8, () => java`(${same()} ${random.word("+ - * & | ^")} ${constant()})`],
    [4, () => java`(${same()} ${random.word("+ - * & ^")} ${operand(random.pick([...narrowTypes, "int"]))})`],
    [4, () => java`(${same()} ${random.word("<< >> >>>")} ${operand(random.word("int int long"))})`],
    [5, () => java`(${same()} ${random.word("<< >> >>>")} ${random.word("0 1 2 8 16 24 31 32 33 63 64 -1")})`],
    [2, () => java`(${same()} << ${random.word("8 16 24 32")} ${random.word(">> >>>")} ${random.word("8 16 24 32")})`],
    [5, () => java`(${same()} ${random.word("/ %")} ${constant()})`],
    [3, () => java`(${same()} ${random.word("/ %")} (${same()} | 1))`],
    [risky && 2, () => java`(${same()} ${random.word("/ %")} ${same()})`],
    [3, () => java`(${random.word("- ~")} ${same()})`],
    [3, () => java`Math.${random.word("min max")}(${same()}, ${same()})`],
    [1, () => java`Math.abs(${same()})`],
    [1, () => java`Math.${random.word("floorMod floorDiv")}(${same()}, ${constant()})`],
    [risky && 1, () => java`Math.${random.word("addExact subtractExact multiplyExact")}(${same()}, ${same()})`],
    [1, () => java`${box}.${random.word("reverse reverseBytes highestOneBit lowestOneBit")}(${same()})`],
    [1, () => java`${box}.${random.word("rotateLeft rotateRight")}(${same()}, ${operand("int")})`],
    [1, () => java`${box}.${random.word("divideUnsigned remainderUnsigned")}(${same()}, ${same()} | 1)`],
    [1, () => java`Math.round(${operand(type === "int" ? "float" : "double")})`],
    [type === "long" && 1, () => java`Math.multiplyHigh(${same()}, ${same()})`],
    [type === "long" && 1, () => java`Double.doubleToLongBits(${operand("double")})`],
  ];
}

/**
 * @param {Scope} scope
 * @param {Operand} operand
 * @returns {Choices}
 */
function intOnly(scope, operand) {
  const { random, program } = scope;
  const wide = random.word("int long");
  const real = random.word("float double");
  const bits = "bitCount numberOfLeadingZeros numberOfTrailingZeros signum hashCode";
  const int = () => operand("int");
  const text = () => operand("String");
  const arrays = program.types.filter((type) => type.endsWith("[]"));
  const virtual = !scope.method.leaf && program.has("Shape");
  /** @param {Code} call */
  const charged = (call) => (afford(scope, 40) ? call : int());
  return [
    [2, () => java`${boxes[wide]}.${random.word(bits)}(${operand(wide)})`],
    [2, () => java`${boxes[wide]}.${random.word("compare compareUnsigned")}(${operand(wide)}, ${operand(wide)})`],
    [1, () => java`Double.compare(${operand(real)}, ${operand(real)})`],
    [1, () => java`Float.floatToIntBits(${operand("float")})`],
    [arrays.length > 0 && 3, () => java`(${operand(random.pick(arrays))}).length`],
    [program.has("Cell") && 2, () => java`(${operand("Cell")}).fixed`],
    [program.has("Cell") && program.has("locks") && 3, () => java`(${operand("Cell")}).bump(${int()})`],
    [program.has("String") && 6, () => java`(${text()}).${random.word("length hashCode")}()`],
    [program.has("String") && 2, () => java`(${text()}).${random.word("compareTo indexOf")}(${text()})`],
    [program.has("String") && 2, () => java`(${text()}).indexOf(${operand("char")})`],
    [virtual && 14, () => charged(java`(${operand("Shape")}).${random.word("area area apply")}(${int()})`)],
    [virtual && 10, () => charged(java`(${operand("Operation")}).${random.word("apply apply twice")}(${int()})`)],
    [
      program.has("records") && 3,
      () => java`new Pair(${int()}, ${operand("double")}).${random.word("left hashCode")}()`,
    ],
    [program.has("late") && 3, () => java`(${rareCondition(scope)} ? ${program.lateValue()} : ${int()})`],
    [
      program.has("switches") && 2,
      () => java`(switch (${int()} % 4) { case 0, -1 -> ${int()}; case 2 -> ${int()}; default -> ${int()}; })`,
    ],
  ];
}

/**
 * @param {Scope} scope
 * @param {string} type float or double
 * @param {Operand} operand
 * @returns {Choices}
 */
function floating({ random }, type, operand) {
  const same = () => operand(type);
  const fromBits = type === "float" ? "Float.intBitsToFloat" : "Double.longBitsToDouble";
  return [
    [24, () => java`(${same()} ${random.word("+ - * /")} ${same()})`],
    [6, () => java`(${same()} ${random.word("+ - * /")} ${random.pick(edgeValues[type].slice(0, 8))})`],
    [4, () => java`(${operand(random.word("int long"))} ${random.word("+ - * /")} ${same()})`],
    [2, () => java`(${same()} % ${same()})`],
    [3, () => java`(- ${same()})`],
    [3, () => java`Math.${random.word("min max")}(${same()}, ${same()})`],
    [3, () => java`Math.${random.word("abs abs signum")}(${same()})`],
    [3, () => java`((${type}) Math.${random.word("sqrt floor ceil rint")}(${same()}))`],
    [1, () => java`${fromBits}(${operand(type === "float" ? "int" : "long")})`],
  ];
}

/**
 * @param {Scope} scope
 * @param {Operand} operand
 * @returns {Choices}
 */
function logical(scope, operand) {
  const { random, program } = scope;
  const [number, reference] = [program.numericType(), program.referenceType()];
  const comparison = () => random.word("< <= > >= == !=");
  const same = () => operand("boolean");
  return [
    [30, () => java`(${operand(number)} ${comparison()} ${operand(number)})`],
    [12, () => java`(${operand(number)} ${comparison()} ${random.pick(edgeValues[number].slice(0, 5))})`],
    [4, () => java`((${operand("int")} & ${random.word("1 3 4 0x80000000")}) ${random.word("== !=")} 0)`],
    [10, () => java`(${same()} ${random.word("&& && || || & | ^ == !=")} ${same()})`],
    [5, () => java`(!${same()})`],
    [10, () => rareCondition(scope)],
    [4, () => java`(${operand(reference)} ${random.word("== !=")} ${random.pick(["null", operand(reference)])})`],
    [program.has("Object") && 10, () => java`(${operand("Object")} instanceof ${program.testedType()})`],
    [program.has("Shape") && 5, () => java`(${operand("Shape")} instanceof Shape${random.between(1, 3)})`],
    [
      program.has("String") && 5,
      () => java`(${operand("String")}).${random.word("equals startsWith")}(${operand("String")})`,
    ],
  ];
}

/**
 * A lambda, or a reference to a method. It captures only what is never assigned.
 * @param {Scope} scope
 */
function lambda(scope) {
  const name = scope.program.freshName("argument");
  const variables = [...scope.variables.filter(({ fixed, counter }) => fixed && !counter), { name, type: "int" }];
  const method = { ...scope.method, cost: costLimit - 40, leaf: true, recursive: false };
  return java`((Operation) ${name} -> ${expression({ ...scope, variables, method, turns: 1 }, "int", 2)})`;
}

/**
 * @param {Scope} scope
 * @param {string} type
 * @param {Operand} operand
 * @returns {Choices}
 */
function references(scope, type, operand) {
  const { random, program } = scope;
  const same = () => operand(type);
  const unboxed = Object.keys(boxes).find((primitive) => boxes[primitive] === type);
  const length = () => random.pick([8, 9, 12, java`${rareCondition(scope)} ? ${operand("int")} % 9 : 8`]);
  /** @type {Record<string, Choices>} */
  const byType = {
    Cell: [
      [30, () => java`new Cell(${operand("int")}, ${operand("long")})`],
      [10, () => java`new Cell(${same()}, ${operand("double")})`],
      [10, () => java`(${same()}).plus(${same()})`],
    ],
    Shape: [
      [10, () => "new Shape()"],
      // The cast keeps the verifier from loading the subclass early.
      [20, () => java`(${rareCondition(scope)} ? (Shape) (Object) new Shape${random.between(1, 3)}() : ${same()})`],
      [4, () => java`((Shape) (Object) new Shape${random.between(1, 3)}())`],
    ],
    Operation: [
      [30, () => lambda(scope)],
      [10, () => java`((Operation) ${operand("Shape")})`],
      [5, () => java`((Operation) (${operand("Shape")})::area)`],
      [5, () => `((Operation) Integer::${random.word("bitCount reverse signum")})`],
    ],
    String: [
      [20, () => java`clip(${same()} + ${operand(random.word("String int long char boolean byte"))})`],
      [5, () => java`clip(new StringBuilder().append(${operand("int")}).append(${same()}).toString())`],
      [5, () => java`(${same()} + "xy").substring(${operand("int")} & 1, 2)`],
      [3, () => java`String.valueOf(${operand(random.word("int long char"))})`],
    ],
    Object: [[40, () => java`((Object) ${operand(program.referenceType())})`]],
    "Object[]": [[program.has("Cell[]") && 15, () => java`((Object[]) ${operand("Cell[]")})`]],
  };
  const element = type.slice(0, -2);
  const isArray = type.endsWith("[]");
  return [
    ...(byType[type] ?? []),
    [unboxed !== undefined && 40, () => java`((${type}) ${operand(unboxed ?? "")})`],
    [element in edgeValues && 15, () => java`(new ${element}[${length()}])`],
    [isArray && 5, () => (afford(scope, 60) ? java`${filledArray(type)}(${length()})` : same())],
    [isArray && 4, () => java`(${same()}).clone()`],
    [isArray && 3, () => java`(new ${type} {${commas([0, 1, 2, 3].map(() => operand(element)))}})`],
    [program.has("faults") && 3, () => java`(${rareCondition(scope)} ? (${type}) null : ${same()})`],
    [
      program.has("Object") && 4,
      () => java`((${type}) (${rareCondition(scope)} ? ${operand("Object")} : (Object) ${same()}))`,
    ],
  ];
}

/**
 * @param {Scope} scope
 * @param {string} type
 * @param {Operand} operand
 * @returns {Choices}
 */
function choicesFor(scope, type, operand) {
  const { random, program } = scope;
  if (type === "boolean") return logical(scope, operand);
  if (type === "String" || !(type in edgeValues)) return references(scope, type, operand);
  /** @type {Choices} */
  const numeric = [
    [14, () => java`((${type}) ${operand(program.numericType())})`],
    [2, () => java`(${place(scope, type, operand, true)}${random.word("++ --")})`],
    [1, () => java`(${random.word("++ --")}${place(scope, type, operand, true)})`],
    [2, () => java`(${place(scope, type, operand, true)} ${random.word("+ - *")}= ${operand(program.numericType())})`],
    [program.has(boxes[type]) && 8, () => java`((${type}) ${operand(boxes[type])})`],
    [
      type === "char" && program.has("String") && 8,
      () => java`(${operand("String")}).charAt(${index(scope, operand)})`,
    ],
  ];
  if (narrowTypes.includes(type)) return numeric;
  if (type === "float" || type === "double") return [...numeric, ...floating(scope, type, operand)];
  return [...numeric, ...integral(scope, type, operand), ...(type === "int" ? intOnly(scope, operand) : [])];
}

/**
 * @param {Scope} scope
 * @param {string} type
 * @param {Operand} operand
 */
function call(scope, type, operand) {
  const { method, program, random } = scope;
  if (method.recursive && method.returns === type && scope.turns === 1) {
    method.recursive = false;
    const rest = method.parameters.map((parameter) => java`, ${operand(parameter)}`);
    return java`(depth > 0 ? ${method.name}(depth - 1${rest}) : ${operand(type)})`;
  }
  const callee = program.callee(scope, type);
  if (!callee || !afford(scope, callee.cost)) return operand(type);
  const depth = random.chance(10) ? `round == ${program.lateRound()} ? 30 : 1` : `round % 3`;
  return java`${callee.name}(${commas([...(callee.recursive ? [depth] : []), ...callee.parameters.map(operand)])})`;
}

/**
 * @param {Scope} scope
 * @param {string} type
 * @param {number} depth
 * @returns {Code}
 */
export function expression(scope, type, depth) {
  const { random, program } = scope;
  scope.method.cost += scope.turns;
  /** @type {Code[]} */
  const alike = [];
  /** @type {Operand} */
  const operand = (wanted) => {
    const code = expression(scope, wanted, depth - 1 - random.below(2));
    if (wanted === type) alike.push(code);
    return code;
  };
  /** @type {Choices} */
  const leaves = [
    [depth > -3 && 14, () => place(scope, type, operand, false)],
    [type in edgeValues && 3, () => java`(${random.pick(edgeValues[type])})`],
    [type in edgeValues && 1, () => inputOf(type)],
    [depth <= -3 && 1, () => program.staticField(type)],
  ];
  if (depth <= 0) return optional(random.choose(leaves), plainValue(type));
  const code = random.choose([
    [12, () => random.choose(leaves)],
    [5, () => java`(${operand("boolean")} ? ${operand(type)} : ${operand(type)})`],
    [2, () => java`(${place(scope, type, operand, true)} = ${operand(type)})`],
    [program.has("calls") && 8, () => call(scope, type, operand)],
    ...choicesFor(scope, type, operand),
  ]);
  return optional(alike.length > 0 ? optional(code, alike[0]) : code, plainValue(type));
}
