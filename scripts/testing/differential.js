// Each file of tests/differential is a program that must print the same, and exit the same, as on `java`.
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { digest, filesUnder } from "../lib/files.js";
import { cacheFolder, root } from "../lib/paths.js";
import { inParallel } from "../lib/process.js";
import { jdkVersion } from "../setup/toolchain.js";
import { compileEach, verdictOf } from "./javac.js";
import { earlyCompilation, remembered, runJava, runtimes } from "./runtimes.js";

/** @typedef {import("../lib/process.js").Outcome} Outcome */

export const allModes = ["int", "mixed", "comp", "stress"];

const testsFolder = join(root, "tests/differential");

/** Tests use old APIs and odd control flow on purpose. */
export const testLint = "-Xlint:all,-deprecation,-removal,-serial,-try,-finally,-divzero,-fallthrough,-overrides";

/** @param {string} file */
function readTest(file) {
  const source = readFileSync(file, "utf8");
  /** @param {string} name */
  const directive = (name) => source.match(new RegExp(`^// ${name}: *(.+)$`, "m"))?.[1].split(/ +/) ?? [];
  const packageName = source.match(/^package ([\w.]+);/m)?.[1];
  const className = basename(file, ".java");
  const helpers = directive("uses").map((name) => join(root, "tests/helpers", `${name}.java`));
  const sources = [source, ...helpers.map((helper) => readFileSync(helper, "utf8"))];
  const folder = join(cacheFolder, "differential", `${className}-${digest(...sources, testLint, jdkVersion)}`);
  const main = packageName ? `${packageName}.${className}` : className;
  return {
    name: relative(testsFolder, file).replace(/\.java$/, ""),
    folder,
    args: ["-encoding", "UTF-8", testLint, ...directive("javac"), file, ...helpers],
    launch: [...directive("options"), "-cp", folder, main, ...directive("arguments")],
    gcStress: directive("gc-stress")[0],
  };
}

/**
 * The tests whose names hold any of the filters, compiled.
 * @param {string[]} filters
 */
export async function compileDifferentialTests(filters) {
  const tests = filesUnder(testsFolder, ".java")
    .map(readTest)
    .filter(({ name }) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
  await compileEach(tests);
  return tests;
}

/**
 * @param {Outcome} expected
 * @param {Outcome} actual
 */
export function difference(expected, actual) {
  if (actual.stdout === expected.stdout && actual.code === expected.code) return undefined;
  const report = [actual.timedOut ? "timed out" : `exit code ${actual.code}; on java ${expected.code}`];
  const [wanted, got] = [expected, actual].map(({ stdout }) => stdout.split("\n"));
  const differing = Array.from({ length: Math.max(wanted.length, got.length) }, (_, line) => line).filter(
    (line) => wanted[line] !== got[line],
  );
  for (const line of differing.slice(0, 3)) {
    report.push(`line ${line + 1}`, `  java:   ${wanted[line] ?? "(none)"}`, `  rebrew: ${got[line] ?? "(none)"}`);
  }
  if (differing.length > 3) report.push(`and ${differing.length - 3} more lines`);
  return [...report, ...actual.stderr.split("\n").slice(0, 15)].map((line) => line.slice(0, 300)).join("\n");
}

/**
 * @param {import("./tally.js").Tally} tally
 * @param {{ filters?: string[], modes?: string[], runtime?: string[], timeoutMs?: number }} options
 */
export async function runDifferentialTests(tally, options = {}) {
  const { filters = [], modes = allModes, runtime = runtimes.rebrew, timeoutMs = 60_000 } = options;
  await inParallel(await compileDifferentialTests(filters), async (test) => {
    const { compiled, messages } = verdictOf(test);
    if (!compiled) return tally.record(test.name, messages);
    const oracle = () => runJava(runtimes.java, test.launch, 60_000);
    const expected = await remembered(join(test.folder, "java.json"), oracle);
    if (expected.timedOut || expected.stdout === "") {
      return tally.record(test.name, `On java it prints nothing or does not end.\n${expected.stderr}`);
    }
    /** @type {Record<string, string[] | undefined>} */
    const flags = {
      int: ["-Xint"],
      mixed: [earlyCompilation],
      comp: ["-Xcomp"],
      stress: test.gcStress ? [earlyCompilation, `-XX:GCStress=${test.gcStress}`] : undefined,
    };
    for (const mode of modes) {
      if (!flags[mode]) continue;
      const args = [...flags[mode], ...test.launch];
      const fault = difference(expected, await runJava(runtime, args, timeoutMs));
      tally.record(`${test.name} (${mode})`, fault && `${[...runtime, ...args].join(" ")}\n${fault}`);
    }
  });
}
