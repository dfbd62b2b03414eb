// Shrinks a failing program by dropping its optional parts for as long as it still fails.
import { Printer } from "./code.js";
import { expectedResults, resultsOf, withBatches } from "./comparison.js";

/** @typedef {import("./code.js").Optional} Optional */

/** Starting javac and both runtimes costs about as much as trying this many programs. */
const batchSize = 60;

/**
 * @param {import("./program.js").Program} program
 * @param {string} name
 * @param {string[]} runtime
 */
export async function reduce(program, name, runtime) {
  /** @type {Optional[]} */
  let dropped = [];
  /** @param {Optional[]} parts */
  const printerWithout = (parts) => new Printer(new Set([...dropped, ...parts]));

  /** @param {Optional[][]} trials for each, the further parts to drop */
  function stillFailing(trials) {
    const sources = trials.map((parts, number) => {
      const trialName = `Trial${number}`;
      return { name: trialName, source: program.source(trialName, printerWithout(parts)) };
    });
    return withBatches([sources], async ([batch]) => {
      const [expected, actual] = [await expectedResults(batch), await resultsOf(runtime, batch)];
      return trials.filter((_, number) => expected[number] !== actual[number]);
    });
  }

  /** @type {Set<Optional>} */
  const needed = new Set();
  /** @type {Optional[]} Each can go by itself, and perhaps with the others. */
  let spare = [];
  for (;;) {
    const printer = printerWithout([]);
    program.source(name, printer);
    spare = spare.filter((part) => printer.kept.has(part));
    const rest = printerWithout(spare);
    program.source(name, rest);
    const untried = [...rest.kept]
      .filter((part) => !needed.has(part))
      .map((part) => ({ part, saving: rest.print(part.code).length - rest.print(part.fallback).length }))
      .sort((first, second) => second.saving - first.saving)
      .slice(0, batchSize)
      .map(({ part }) => [part]);
    if (untried.length + spare.length === 0) return program.source(name, printer);

    // One batch tries ever more of the spare parts together, and new parts alone.
    const together = spare.map((_, count) => spare.slice(0, count + 1));
    const failing = await stillFailing([...together, ...untried]);
    const most = together.findLast((parts) => failing.includes(parts)) ?? [];
    dropped = [...dropped, ...most];
    if (most.length < spare.length) needed.add(spare[most.length]);
    for (const [part] of untried.filter((parts) => !failing.includes(parts))) needed.add(part);
    spare = [...spare.slice(most.length + 1), ...untried.filter((parts) => failing.includes(parts)).flat()];
  }
}
