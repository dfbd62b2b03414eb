// Times Rebrew beside `java`, one run at a time.

import { readFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { digestFiles, filesUnder } from "./lib/files.js";
import { cacheFolder, jdkTool, root } from "./lib/paths.js";
import { Failure, main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";
import { compileEach, verdictOf } from "./testing/javac.js";
import { runJava, runtimes } from "./testing/runtimes.js";

const usage = `Usage: npm run bench -- [OPTIONS] [FILTER...]                  steady-state times of tests/bench
       npm run bench -- [OPTIONS] --cp=PATH --main=CLASS [-- ARG...]   whole-process times of any program
  --seconds=N   how long to repeat each workload or program on each runtime (3)
  --xint        also time Rebrew's interpreter alone, and java's
  --fuel        time Rebrew with fuel beside Rebrew without, in place of java
  --no-build    use dist/ as it is`;

/** @typedef {{ name: string, command: string[] }} Contender */

/** @param {boolean} withInterpreters */
function contenders(withInterpreters) {
  const java = { name: "java", command: [jdkTool("java")] };
  const rebrew = { name: "rebrew", command: runtimes.rebrew };
  const interpreters = [java, rebrew].map(({ name, command }) => ({
    name: `${name} -Xint`,
    command: [...command, "-Xint"],
  }));
  return [java, rebrew, ...(withInterpreters ? interpreters : [])];
}

/** @type {Contender[]} */
const fuelContenders = [
  { name: "rebrew", command: runtimes.rebrew },
  { name: "rebrew --fuel", command: [...runtimes.rebrew, "--fuel=1e15"] },
];

/**
 * @param {Contender} contender
 * @param {string[]} args
 */
async function outputOf({ name, command }, args) {
  const { code, stdout, stderr } = await runJava(command, args);
  if (code !== 0) throw new Failure(`${stdout}${stderr}${name} ${args.join(" ")} failed with exit code ${code}`);
  return stdout;
}

/**
 * @param {string} title
 * @param {string[]} cells
 */
const printRow = (title, cells) => console.log(title.padEnd(18) + cells.map((cell) => cell.padStart(24)).join(""));

/**
 * Prints milliseconds, and returns their ratios to the first.
 * @param {string} title
 * @param {number[]} times
 */
function printTimes(title, times) {
  const ratios = times.map((time) => time / times[0]);
  const cells = times.map((time, column) => `${time.toFixed(1)} ms ${ratios[column].toFixed(2).padStart(7)}x`);
  printRow(title, cells);
  return ratios;
}

/**
 * @param {Contender[]} runners
 * @param {string[]} filters
 * @param {number} seconds
 */
async function timeWorkloads(runners, filters, seconds) {
  const sources = filesUnder(join(root, "tests/bench"), ".java");
  const compilation = { folder: join(cacheFolder, "bench", digestFiles(sources)), args: sources };
  await compileEach([compilation]);
  const { compiled, messages } = verdictOf(compilation);
  if (!compiled) throw new Failure(messages);
  const names = sources
    .filter((file) => readFileSync(file, "utf8").includes(" implements Workload"))
    .map((file) => basename(file, ".java"))
    .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));
  if (names.length === 0) throw new Failure(`No workload matches.\n${usage}`);

  const logSums = runners.map(() => 0);
  for (const name of names) {
    const args = ["-Xmx256m", "-cp", compilation.folder, "bench.Harness", name, `${Math.round(seconds * 1000)}`];
    const results = [];
    for (const runner of runners) results.push((await outputOf(runner, args)).trim().split(" "));
    const checksums = results.map(([checksum]) => checksum);
    if (new Set(checksums).size > 1) throw new Failure(`${name}'s checksums differ: ${checksums.join(", ")}`);
    const times = results.map(([, nanoseconds]) => Number(nanoseconds) / 1e6);
    for (const [column, ratio] of printTimes(name, times).entries()) logSums[column] += Math.log(ratio);
  }
  const means = logSums.map((sum) => `${Math.exp(sum / names.length).toFixed(2)}x`);
  printRow("geometric mean", means);
}

/**
 * The best of as many runs as fit in the time, and at least one.
 * @param {Contender} runner
 * @param {string[]} args
 * @param {number} seconds
 */
async function timeProcess(runner, args, seconds) {
  const deadline = performance.now() + seconds * 1000;
  let best = Number.POSITIVE_INFINITY;
  do {
    const start = performance.now();
    await outputOf(runner, args);
    best = Math.min(best, performance.now() - start);
  } while (performance.now() < deadline);
  return best;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      cp: { type: "string", default: "." },
      main: { type: "string" },
      seconds: { type: "string", default: "3" },
      xint: { type: "boolean", default: false },
      fuel: { type: "boolean" },
      "no-build": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const seconds = Number(values.seconds);
  if (values.help || !(seconds >= 0)) throw new Failure(usage);
  if (!values["no-build"]) await buildRelease();

  const runners = values.fuel ? fuelContenders : contenders(values.xint);
  const names = runners.map(({ name }) => name);
  printRow("", names);
  if (!values.main) return timeWorkloads(runners, positionals, seconds);

  // npm runs scripts in the checkout, and says where the user was.
  const classPath = values.cp.split(delimiter).map((entry) => resolve(process.env.INIT_CWD ?? "", entry));
  const args = ["-cp", classPath.join(delimiter), values.main, ...positionals];
  const times = [];
  for (const runner of runners) times.push(await timeProcess(runner, args, seconds));
  printTimes(values.main, times);
});
