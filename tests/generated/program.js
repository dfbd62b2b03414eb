// A random Java program, from a seed. It runs the same code for many rounds, with new inputs in each, and prints one
// checksum. Some paths, receivers and classes appear only in late rounds, after the code has been compiled.
import { commas, indented, java, optional, Printer } from "./code.js";
import { expression, plainValue } from "./expressions.js";
import { kernelCall } from "./kernels.js";
import { arrayTypes, boxes, edgeValues, inputOf, numericTypes, prelude, primitiveTypes } from "./prelude.js";
import { Random } from "./random.js";
import { costLimit } from "./scope.js";
import { block, observation, statement } from "./statements.js";

/**
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./scope.js").Method} Method
 * @typedef {import("./scope.js").Scope} Scope
 * @typedef {import("./scope.js").Variable} Variable
 */

/** Late events start after the JIT's threshold of calls. */
const rounds = 4200;
const firstLateRound = 3300;

/** Each program has only some, with these chances in percent, so that those few meet each other often. */
const features = {
  loops: 80,
  calls: 70,
  handlers: 60,
  faults: 50,
  switches: 35,
  locks: 25,
  late: 25,
  records: 10,
  kernels: 20,
};

export class Program {
  /** @type {import("./code.js").Declaration[]} */
  declarations = [];
  /** @type {Method[]} */
  methods = [];
  /** @type {Variable[]} */
  statics = [];
  /** @type {string[]} */
  lateClasses = [];
  names = 0;

  /** @param {number} seed */
  constructor(seed) {
    const random = new Random(seed);
    this.random = random;
    this.features = Object.entries(features).flatMap(([name, percent]) => (random.chance(percent) ? [name] : []));
    this.types = ["int", "int", ...primitiveTypes.filter((type) => random.chance(type === "long" ? 60 : 30))];
    if (random.chance(50)) this.types.push("Cell");
    this.types.push(...arrayTypes.filter((type) => this.has(type.slice(0, -2)) && random.chance(45)));
    if (random.chance(35)) this.types.push("Shape", "Operation");
    if (random.chance(25)) this.types.push("Object", ...(random.chance(50) ? ["Object[]"] : []));
    if (random.chance(15)) this.types.push("String");
    if (random.chance(20)) this.types.push(random.pick(Object.values(boxes)));
    this.methodsLeft = 4;
    this.declareShapes();
    this.driver = this.makeDriver();
  }

  /** @param {string} name a feature or a type */
  has(name) {
    return this.features.includes(name) || this.types.includes(name);
  }

  /** @param {string} stem */
  freshName(stem) {
    return stem + this.names++;
  }

  lateRound() {
    return this.random.between(firstLateRound, rounds - 100);
  }

  numericType() {
    const usual = this.types.filter((type) => numericTypes.includes(type));
    return this.random.pick(this.random.chance(75) ? usual : numericTypes);
  }

  referenceType() {
    const types = this.types.filter((type) => !primitiveTypes.includes(type));
    return types.length > 0 ? this.random.pick(types) : "int[]";
  }

  testedType() {
    const others = this.has("Shape") ? "Shape1 Shape2 Shape3" : "Number Comparable Cloneable Object[]";
    return this.random.chance(70) ? this.referenceType() : this.random.word(others);
  }

  /**
   * @param {string} name
   * @param {Code} code
   */
  declare(name, code) {
    this.declarations.push({ name, code });
  }

  /** @param {string} type */
  staticField(type) {
    const existing = this.statics.filter((field) => field.type === type);
    if (existing.length > 0 && (existing.length > 1 || this.random.chance(70))) return this.random.pick(existing).name;
    const name = this.freshName("shared");
    this.statics.push({ name, type });
    this.declare(name, `static ${this.random.chance(10) ? "volatile " : ""}${type} ${name} = ${plainValue(type)};\n`);
    return name;
  }

  /**
   * @param {Partial<Method>} traits
   * @param {Variable[]} variables
   * @returns {Scope}
   */
  newScope(traits, variables) {
    const method = { name: "", returns: "int", parameters: [], cost: 0, leaf: true, recursive: false, ...traits };
    return { program: this, random: this.random, method, variables, loops: [], turns: 1, depth: 3, mayReturn: true };
  }

  /** An int from a class whose initialiser has effects, and may fail. */
  lateValue() {
    if (this.lateClasses.length === 0) {
      const name = this.freshName("Late");
      this.lateClasses.push(name);
      const scope = { ...this.newScope({ cost: costLimit - 60 }, []), depth: 1, mayReturn: false };
      const members = `static int value = 5;\nstatic int read() { return value++; }\nint own = value;\n`;
      this.declare(name, java`static class ${name} {\n${members}static {\nmix(round);\n${block(scope)}}\n}\n`);
    }
    return this.random
      .pick(["$.value", "$.read()", "new $().own", "($.value = round)"])
      .replace("$", this.lateClasses[0]);
  }

  /**
   * @param {Scope} scope
   * @param {number} size
   */
  body(scope, size) {
    /** @type {Variable[]} */
    const locals = [];
    const declarations = Array.from({ length: this.random.between(0, size) }, () => {
      const variable = { name: this.freshName("local"), type: this.random.pick(this.types) };
      locals.push(variable);
      return java`${variable.type} ${variable.name} = ${expression(scope, variable.type, 1)};\n`;
    });
    const inner = { ...scope, variables: [...scope.variables, ...locals] };
    const statements = Array.from({ length: this.random.between(size >> 1, size) }, () => optional(statement(inner)));
    const observed = inner.variables.filter(({ fixed }) => !fixed && this.random.chance(80));
    const observations = observed.map(({ name, type }) => optional(observation(name, type)));
    const result = expression(inner, scope.method.returns, 2);
    const whole = java`${declarations}${statements}${observations}return ${result};\n`;
    return optional(whole, `return ${plainValue(scope.method.returns)};\n`);
  }

  /**
   * @param {string} returns
   * @param {boolean} leaf
   * @param {number} size
   */
  newMethod(returns, leaf, size) {
    const { random } = this;
    const parameters = Array.from({ length: random.between(1, Math.min(size, 4) + 1) }, () => random.pick(this.types));
    const recursive = random.chance(20);
    const variables = parameters.map((type) => ({ name: this.freshName("parameter"), type, fixed: random.chance(25) }));
    if (recursive) variables.unshift({ name: "depth", type: "int", fixed: true });
    const name = this.freshName("method");
    const scope = this.newScope({ name, returns, parameters, leaf, recursive }, variables);
    const modifiers = this.has("locks") && random.chance(25) ? "static synchronized" : "static";
    const head = java`${modifiers} ${returns} ${name}(${commas(variables.map(({ name, type }) => `${type} ${name}`))})`;
    this.declare(name, java`${head} {\n${this.body(scope, size)}}\n`);
    const method = { ...scope.method, recursive, cost: scope.method.cost * (recursive ? 2 : 1) };
    this.methods.push(method);
    return method;
  }

  /**
   * A finished method, so that calls form no cycle.
   * @param {Scope} scope
   * @param {string} returns
   */
  callee({ method: { leaf } }, returns) {
    const known = this.methods.filter((method) => method.returns === returns && (method.leaf || !leaf));
    if (known.length > 0 && (this.methodsLeft === 0 || this.random.chance(50))) return this.random.pick(known);
    if (this.methodsLeft === 0) return undefined;
    this.methodsLeft--;
    return this.newMethod(returns, leaf, this.random.between(0, 2));
  }

  /** A small hierarchy, in which each class overrides some methods. */
  declareShapes() {
    if (!this.has("Shape")) return;
    /** @param {string} name */
    const method = (name) => {
      const variables = ["value", "state"].map((variable) => ({ name: variable, type: "int" }));
      const scope = { ...this.newScope({ cost: costLimit - 40 }, variables), depth: 1 };
      return java`public int ${name}(int value) {\n${this.body(scope, this.random.below(2))}}\n`;
    };
    const base = java`int state = 3;\n${method("area")}public int apply(int value) { return area(value) + 1; }\n`;
    this.declare("Shape", java`static class Shape implements Operation {\n${base}}\n`);
    for (const number of [1, 2, 3]) {
      const parent = `Shape${this.random.below(number) || ""}`;
      const overrides = this.random.pick([
        () => method("area"),
        () => method("apply"),
        () => `public int area(int value) { return super.area(value + ${number}) ^ state++; }\n`,
        () => `public int twice(int value) { return value * ${number}; }\n`,
      ])();
      this.declare(`Shape${number}`, java`static class Shape${number} extends ${parent} {\n${optional(overrides)}}\n`);
    }
  }

  /** The loop of rounds. It has variables of its own, which entering compiled code in mid-loop must carry over. */
  makeDriver() {
    const main = this.newMethod(this.numericType(), false, 7);
    const carried = [0, 1].map(() => ({ name: this.freshName("carried"), type: this.random.pick(this.types) }));
    const scope = { ...this.newScope({ leaf: false, cost: costLimit - 100 }, carried), depth: 1, mayReturn: false };
    const values = main.parameters.map((type) => (type in edgeValues ? inputOf(type) : expression(scope, type, 1)));
    const call = java`${main.name}(${commas([...(main.recursive ? ["round % 3"] : []), ...values])})`;
    const work = [optional(java`mixReal(${call});\n`), block(scope, 2)];

    if (this.has("kernels")) work.unshift(optional(kernelCall(this)), optional(kernelCall(this)));

    // State decays to zero, NaN or null, so it is observed and renewed now and then.
    const state = [...carried, ...this.statics];
    const renewals = state.map(({ name, type }) => [
      optional(observation(name, type)),
      optional(`${name} = ${type in edgeValues ? inputOf(type) : plainValue(type)};\n`),
    ]);
    return java`${carried.map(({ name, type }) => `${type} ${name} = ${plainValue(type)};\n`)}\
      for (round = 0; round < ${rounds}; round++) {
        try {
          ${work}} catch (RuntimeException | LinkageError thrown) {
          ${optional("caught(thrown);\n")}}
        if (round % 32 == 27) {
          ${renewals}}
      }
      return sum;`;
  }

  /** @param {string} name the class's */
  source(name, printer = new Printer()) {
    const entry = `public static long run() {\n${printer.print(this.driver)}\n}
      public static void main(String[] args) { System.out.println(run()); }\n`;
    const late = { name: "LATE", code: `static final int LATE = ${firstLateRound};\n` };
    return indented(
      `public class ${name} {\n${printer.printUsed([late, ...prelude, ...this.declarations], entry)}${entry}}\n`,
    );
  }
}
