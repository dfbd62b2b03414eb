// Compiles generated programs and compares them with `java`, many to a process.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../../scripts/lib/paths.js";
import { Failure } from "../../scripts/lib/process.js";
import { compileEach, verdictOf } from "../../scripts/testing/javac.js";
import { earlyCompilation, runJava, runtimes } from "../../scripts/testing/runtimes.js";

/**
 * @typedef {{ name: string, source: string }} Source
 * @typedef {{ folder: string, names: string[] }} Batch
 */

/** @type {Record<string, string[]>} */
export const modeFlags = {
  int: ["-Xint"],
  mixed: [earlyCompilation],
  comp: ["-Xcomp"],
  stress: [earlyCompilation, "-XX:GCStress=1009"],
};

/** Code from HotSpot's last tier may throw exceptions that have no message or stack trace. */
const oracle = [...runtimes.java, "-XX:TieredStopAtLevel=1"];

/**
 * Compiles all the groups in one JVM, and keeps their classes until the work is done.
 * @template Result
 * @param {Source[][]} groups
 * @param {(batches: Batch[]) => Promise<Result>} work
 */
export async function withBatches(groups, work) {
  const scratch = mkdtempSync(join(tmpdir(), "rebrew-"));
  try {
    const batches = groups.map((sources, number) => {
      const folder = join(scratch, `${number}`);
      mkdirSync(folder);
      for (const { name, source } of sources) writeFileSync(join(folder, `${name}.java`), source);
      const names = sources.map(({ name }) => name);
      const files = [join(root, "tests/tools/RunEach.java"), ...names.map((name) => join(folder, `${name}.java`))];
      return { folder, names, args: ["-nowarn", "-Xmaxerrs", "3", ...files] };
    });
    await compileEach(batches);
    for (const { compiled, messages } of batches.map(verdictOf)) {
      if (!compiled) throw new Failure(`The generator wrote a program that javac refuses:\n${messages}`);
    }
    return await work(batches);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/**
 * Each program's result. When one ends the process or hangs, that is its result, and the rest run in another.
 * @param {string[]} runtime
 * @param {Batch} batch
 */
export async function resultsOf(runtime, { folder, names }) {
  /** @type {string[]} */
  const results = [];
  while (results.length < names.length) {
    const rest = names.slice(results.length);
    const outcome = await runJava(runtime, ["-cp", folder, "RunEach", ...rest], 60_000 + 2000 * rest.length);
    const lines = outcome.stdout.split("\n").slice(0, -1);
    results.push(...lines.map((line) => line.slice(line.indexOf(" ") + 1)));
    if (lines.length >= rest.length) break;
    results.push(outcome.timedOut ? "timed out" : `exit code ${outcome.code}: ${outcome.stderr.slice(0, 600)}`);
  }
  return results;
}

/** @param {Batch} batch */
export const expectedResults = (batch) => resultsOf(oracle, batch);
