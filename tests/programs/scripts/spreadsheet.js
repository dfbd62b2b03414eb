// For Rhino: a spreadsheet with a formula parser, and calls into Java.
function tokenize(text) {
  return text.match(/[A-Z]+\d+(?::[A-Z]+\d+)?|[A-Z]+|\d+(?:\.\d+)?|[-+*/^(),]/g);
}

const functions = {
  SUM: (values) => values.reduce((sum, value) => sum + value, 0),
  MAX: (values) => Math.max.apply(null, values),
  MEAN: (values) => functions.SUM(values) / values.length,
};

const levels = [
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / b },
  { "^": Math.pow },
];

function Sheet() {
  this.formulas = {};
  this.values = new Map();
  this.visiting = new Set();
}

Sheet.prototype.range = function (text) {
  const parts = /([A-Z]+)(\d+):[A-Z]+(\d+)/.exec(text);
  const rows = Array.from({ length: parts[3] - parts[2] + 1 }, (_, offset) => Number(parts[2]) + offset);
  return rows.map((row) => this.value(parts[1] + row));
};

Sheet.prototype.evaluate = function (tokens, level) {
  if (level === levels.length) return this.operand(tokens);
  let result = this.evaluate(tokens, level + 1);
  while (tokens[0] in levels[level]) result = levels[level][tokens.shift()](result, this.evaluate(tokens, level + 1));
  return result;
};

Sheet.prototype.operand = function (tokens) {
  const token = tokens.shift();
  if (token in functions) return functions[token](this.range(tokens.splice(0, 3)[1]));
  if (token !== "(") return /^\d/.test(token) ? Number(token) : this.value(token);
  const inner = this.evaluate(tokens, 0);
  tokens.shift();
  return inner;
};

Sheet.prototype.value = function (name) {
  if (this.values.has(name)) return this.values.get(name);
  if (this.visiting.has(name)) throw new RangeError(`${name} depends on itself`);
  this.visiting.add(name);
  try {
    this.values.set(name, this.evaluate(tokenize(this.formulas[name]), 0));
  } finally {
    this.visiting.delete(name);
  }
  return this.values.get(name);
};

const sheet = new Sheet();
sheet.formulas.A0 = "250000";
Array.from({ length: 360 }).forEach((_, month) => {
  sheet.formulas[`B${month + 1}`] = `A${month} * (1.045 ^ (1 / 12) - 1)`;
  sheet.formulas[`A${month + 1}`] = `A${month} + B${month + 1} - 1253.5`;
});
Object.assign(sheet.formulas, { C1: "SUM(B1:B360)", C2: "MAX(A0:A360)", C3: "MEAN(B1:B120)" });
print(JSON.stringify(["C1", "C2", "C3", "A360"].map((name) => [name, sheet.value(name).toFixed(2)])));

Object.assign(sheet.formulas, { D1: "D2 + 1", D2: "D1 * 2" });
try {
  sheet.value("D1");
} catch (error) {
  print(error.name, error.message);
}

const byValue = new java.util.Comparator({ compare: (a, b) => Math.sign(sheet.value(b) - sheet.value(a)) });
const ranked = new java.util.TreeSet(byValue);
ranked.addAll(["C1", "C2", "C3", "B7"]);
print(ranked, java.lang.String.format("%,.1f", new java.lang.Double(sheet.value("C1"))));

const worker = new JavaAdapter(java.lang.Thread, { run: () => print(new Date(Date.UTC(1997, 4, 17)).toISOString()) });
worker.start();
worker.join();
