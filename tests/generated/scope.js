// What the code being generated may use, and what it costs to run.

/**
 * @typedef {import("./code.js").Code} Code
 * @typedef {import("./program.js").Program} Program
 * @typedef {{ name: string, type: string, fixed?: boolean, counter?: boolean }} Variable
 *   A fixed one is never assigned. Counters are fixed, so that loops end.
 * @typedef {{ name: string, returns: string, parameters: string[], cost: number, leaf: boolean, recursive: boolean }} Method
 *   A leaf makes no virtual call, so the bodies of virtual methods may call it without forming a cycle.
 * @typedef {object} Scope
 * @property {Program} program
 * @property {import("./random.js").Random} random
 * @property {Method} method
 * @property {Variable[]} variables
 * @property {string[]} loops the labels of the loops around
 * @property {number} turns how often this place runs in one call, at most
 * @property {number} depth how much deeper statements may nest
 * @property {boolean} mayReturn
 */

/** The most expressions that one call of a method should evaluate. */
export const costLimit = 500;

/**
 * @param {Scope} scope
 * @param {Variable[]} variables
 * @returns {Scope}
 */
export const withVariables = (scope, ...variables) => ({ ...scope, variables: [...scope.variables, ...variables] });

/**
 * Charges the method for work at this place, if it can afford that.
 * @param {Scope} scope
 * @param {number} cost
 */
export function afford(scope, cost) {
  const affordable = scope.method.cost + cost * scope.turns < costLimit;
  if (affordable) scope.method.cost += cost * scope.turns;
  return affordable;
}
