// Runs a range of seeds in each of Rebrew's modes, and keeps the source of each program that differs from `java`.
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { buildFolder } from "../../scripts/lib/paths.js";
import { inParallel } from "../../scripts/lib/process.js";
import { runtimes } from "../../scripts/testing/runtimes.js";
import { expectedResults, modeFlags, resultsOf, withBatches } from "./comparison.js";
import { Program } from "./program.js";

const programsPerProcess = 250;
const programsPerJavac = 2500;

/** @param {number} seed */
export const nameOf = (seed) => `Seed${seed}`;

/**
 * Returns the file's path.
 * @param {string} name
 * @param {string} source
 */
export function keepSource(name, source) {
  const folder = join(buildFolder, "generated");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.java`), source);
  return join(folder, `${name}.java`);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
const inGroups = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, group) => items.slice(group * size, (group + 1) * size));

/**
 * @param {import("../../scripts/testing/tally.js").Tally} tally
 * @param {{ first?: number, count?: number, modes?: string[], runtime?: string[] }} options
 */
export async function runGeneratedPrograms(tally, options = {}) {
  const { first = 1, count = 100, modes = Object.keys(modeFlags), runtime = runtimes.rebrew } = options;
  const allSeeds = Array.from({ length: count }, (_, offset) => first + offset);
  for (const seeds of inGroups(allSeeds, programsPerJavac)) {
    const sources = seeds.map((seed) => ({ seed, name: nameOf(seed), source: new Program(seed).source(nameOf(seed)) }));
    const groups = inGroups(sources, Math.min(programsPerProcess, Math.ceil(count / availableParallelism())));
    await withBatches(groups, (batches) =>
      inParallel([...batches.entries()], async ([group, batch]) => {
        const expected = await expectedResults(batch);
        /** @type {string[][]} */
        const results = [];
        for (const mode of modes) results.push(await resultsOf([...runtime, ...modeFlags[mode]], batch));
        for (const [position, { seed, name, source }] of groups[group].entries()) {
          const faults = modes
            .map((mode, column) => ({ mode, result: results[column][position] }))
            .filter(({ result }) => result !== expected[position])
            .map(({ mode, result }) => `${mode}: ${result}`);
          const report = () => [keepSource(name, source), `java: ${expected[position]}`, ...faults].join("\n");
          tally.record(`generated program, seed ${seed}`, faults.length > 0 ? report() : undefined);
        }
      }),
    );
  }
}
