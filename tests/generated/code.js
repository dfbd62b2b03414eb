// Java source as a tree in which any optional part may give way to its fallback. The result always compiles and ends,
// so a failing program can be reduced by dropping parts.

/**
 * @typedef {{ code: Code, fallback: Code }} Optional
 * @typedef {string | number | Optional | CodeList} Code
 * @typedef {Code[]} CodeList
 * @typedef {{ name: string, code: Code }} Declaration appears only if the code around it uses its name
 */

/**
 * @param {TemplateStringsArray} text
 * @param {Code[]} parts
 * @returns {Code}
 */
export const java = (text, ...parts) => text.flatMap((piece, position) => [piece, parts[position] ?? ""]);

/**
 * @param {Code} code
 * @param {Code} fallback
 * @returns {Code}
 */
export const optional = (code, fallback = "") => ({ code, fallback });

/** @param {Code[]} items */
export const commas = (items) => items.map((item, position) => [position > 0 ? ", " : "", item]);

export class Printer {
  /**
   * The optional parts that were printed, in order.
   * @type {Set<Optional>}
   */
  kept = new Set();

  /** @param {Set<Optional>} dropped */
  constructor(dropped = new Set()) {
    this.dropped = dropped;
  }

  /**
   * @param {Code} code
   * @returns {string}
   */
  print(code) {
    if (typeof code !== "object") return `${code}`;
    if (Array.isArray(code)) return code.map((part) => this.print(part)).join("");
    if (this.dropped.has(code)) return this.print(code.fallback);
    this.kept.add(code);
    return this.print(code.code);
  }

  /**
   * The declarations that the text needs, directly or through each other, in their own order.
   * @param {Declaration[]} declarations
   * @param {string} text
   */
  printUsed(declarations, text) {
    const byName = new Map(declarations.map(({ name, code }) => [name, code]));
    /** @type {Map<string, string>} */
    const used = new Map();
    const pending = [text];
    for (const user of pending) {
      for (const word of user.match(/\w+/g) ?? []) {
        const code = byName.get(word);
        if (code === undefined || used.has(word)) continue;
        const printed = this.print(code);
        used.set(word, printed);
        pending.push(printed);
      }
    }
    return declarations.map(({ name }) => used.get(name) ?? "").join("");
  }
}

/**
 * Indents by braces, and keeps every line's number, which stack traces show.
 * @param {string} source
 */
export function indented(source) {
  let depth = 0;
  const lines = source.split("\n").map((line) => {
    const text = line.trim();
    if (text.startsWith("}")) depth--;
    const margin = "    ".repeat(text ? depth : 0);
    if (text.endsWith("{")) depth++;
    return margin + text;
  });
  return lines.join("\n");
}
