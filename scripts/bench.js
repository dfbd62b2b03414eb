// Times Rebrew beside `java`, one run at a time.

import { readFileSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { grants, launchOf, programNames } from "../tests/programs/programs.js";
import { timeAtScale } from "./bench/scale.js";
import { timeStartUp } from "./bench/startup.js";
import { digestFiles, filesUnder } from "./lib/files.js";
import { cacheFolder, jdkTool, root } from "./lib/paths.js";
import { Failure, main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";
import { compileEach, verdictOf } from "./testing/javac.js";
import { runJava, runtimes } from "./testing/runtimes.js";

const usage = `Usage: npm run bench -- [OPTIONS] [FILTER...]                     tests/bench, and tests/programs as whole processes
       npm run bench -- [OPTIONS] --cp=PATH --main=CLASS [-- ARG...]   whole-process times of any program
  --seconds=N   how long to repeat each workload or program on each runtime (3)
  --only=KIND   workloads, drawing, programs, startup, scale or pauses
  --in=LIST     also time Rebrew in some of chromium, firefox and webkit
  --xint        also time Rebrew's interpreter alone, and java's
  --fuel        time Rebrew with fuel beside Rebrew without, in place of java
  --no-build    use dist/ as it is`;

/** @typedef {{ name: string, command: string[] }} Contender */

/** @param {boolean} withInterpreters */
function contenders(withInterpreters) {
  const java = { name: "java", command: [jdkTool("java")] };
  const rebrew = { name: "rebrew", command: [...runtimes.rebrew, ...grants] };
  const interpreters = [java, rebrew].map(({ name, command }) => ({
    name: `${name} -Xint`,
    command: [...command, "-Xint"],
  }));
  return [java, rebrew, ...(withInterpreters ? interpreters : [])];
}

/** @param {string} engine */
const inBrowser = (engine) => ({
  name: engine,
  command: [process.execPath, join(root, "scripts/browser_java.js"), engine],
});

/** @type {Contender[]} */
const fuelContenders = [
  { name: "rebrew", command: [...runtimes.rebrew, ...grants] },
  { name: "rebrew --fuel", command: [...runtimes.rebrew, ...grants, "--fuel=1e15"] },
];

/**
 * @param {Contender} contender
 * @param {string[]} args
 */
async function outcomeOf({ name, command }, args) {
  const { code, stdout, stderr } = await runJava(command, args);
  if (code !== 0) throw new Failure(`${stdout}${stderr}${name} ${args.join(" ")} failed with exit code ${code}`);
  return { stdout, stderr };
}

/** @param {Parameters<typeof outcomeOf>} run */
const outputOf = async (...run) => (await outcomeOf(...run)).stdout;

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
 * @param {string} title
 * @param {Contender[]} runners
 * @param {string[]} names
 * @param {(name: string) => Promise<number[]>} timesOf
 */
async function printTable(title, runners, names, timesOf) {
  if (names.length === 0) return;
  printRow(
    title,
    runners.map(({ name }) => name),
  );
  const logSums = runners.map(() => 0);
  for (const name of names) {
    for (const [column, ratio] of printTimes(name, await timesOf(name)).entries()) logSums[column] += Math.log(ratio);
  }
  printRow(
    "geometric mean",
    logSums.map((sum) => `${Math.exp(sum / names.length).toFixed(2)}x`),
  );
}

const workloadSources = filesUnder(join(root, "tests/bench"), ".java");

/** @param {string[]} filters */
const workloadNames = (filters) =>
  workloadSources
    .filter((file) => readFileSync(file, "utf8").includes(" implements Workload"))
    .map((file) => basename(file, ".java"))
    .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)));

/** Returns the class path of tests/bench. */
async function compileWorkloads() {
  const compilation = { folder: join(cacheFolder, "bench", digestFiles(workloadSources)), args: workloadSources };
  await compileEach([compilation]);
  const { compiled, messages } = verdictOf(compilation);
  if (!compiled) throw new Failure(messages);
  return compilation.folder;
}

/**
 * @param {string} name
 * @param {string[][]} results each runtime's checksum and nanoseconds
 */
function agreedTimes(name, results) {
  const checksums = results.map(([checksum]) => checksum);
  if (new Set(checksums).size > 1) throw new Failure(`${name}'s checksums differ: ${checksums.join(", ")}`);
  return results.map(([, nanoseconds]) => Number(nanoseconds) / 1e6);
}

/**
 * @param {Contender[]} runners
 * @param {string} name
 * @param {number} seconds
 */
async function timeWorkload(runners, name, seconds) {
  const args = ["-Xmx256m", "-cp", await compileWorkloads(), "bench.Harness", name, `${Math.round(seconds * 1000)}`];
  const results = [];
  for (const runner of runners) results.push((await outputOf(runner, args)).trim().split(" "));
  return agreedTimes(name, results);
}

/**
 * The kinds of drawing share one process, as they do in an applet, and each gets a third of the time.
 * @param {Contender[]} runners
 * @param {string[]} filters
 * @param {number} seconds
 */
async function printDrawing(runners, filters, seconds) {
  const args = ["-Djava.awt.headless=true", "-cp", await compileWorkloads(), "drawing.DrawingBench"];
  /** @type {string[][][]} */
  const tables = [];
  for (const runner of runners) {
    const output = await outputOf(runner, [...args, `${Math.round((seconds * 1000) / 3)}`, ...filters]);
    tables.push((output.match(/.+/g) ?? []).map((line) => line.split(" ")));
  }
  const names = tables[0].map(([name]) => name);
  await printTable("drawing", runners, names, async (name) =>
    agreedTimes(
      name,
      tables.map((table) => table[names.indexOf(name)].slice(1)),
    ),
  );
}

/**
 * @param {Contender} runner
 * @param {number} seconds
 */
async function printPauses(runner, seconds) {
  printRow("100 MB live", ["collections", "under 8 ms", "longest", "memory"]);
  for (const perMille of [10, 50, 500]) {
    const args = ["--stats", "-cp", await compileWorkloads(), "pauses.Pauses", `${seconds * 1000}`, `${perMille}`];
    const { stdout, stderr } = await outcomeOf(runner, args);
    const [longPauses, longest] = stdout.split(" ").map(Number);
    const { collections, memoryBytes } = JSON.parse(stderr);
    const share = `${(100 - (100 * longPauses) / collections).toFixed(1)}%`;
    printRow(`${perMille / 10}% survive`, [
      `${collections}`,
      share,
      `${longest} ms`,
      `${Math.round(memoryBytes / 2 ** 20)} MB`,
    ]);
  }
}

/**
 * The best of as many runs as fit in the time, and at least one. A browser's own start does not count.
 * @param {Contender} runner
 * @param {string[]} args
 * @param {number} seconds
 */
async function timeProcess(runner, args, seconds) {
  const deadline = performance.now() + seconds * 1000;
  let best = Number.POSITIVE_INFINITY;
  do {
    const start = performance.now();
    const inPage = (await outcomeOf(runner, args)).stderr.match(/^in page: (.+)$/m);
    best = Math.min(best, inPage ? Number(inPage[1]) : performance.now() - start);
  } while (performance.now() < deadline);
  return best;
}

/**
 * @param {Contender[]} runners
 * @param {string[]} args
 * @param {number} seconds
 */
async function timeProcesses(runners, args, seconds) {
  const times = [];
  for (const runner of runners) times.push(await timeProcess(runner, args, seconds));
  return times;
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      cp: { type: "string", default: "." },
      main: { type: "string" },
      seconds: { type: "string", default: "3" },
      only: { type: "string" },
      in: { type: "string" },
      xint: { type: "boolean", default: false },
      fuel: { type: "boolean" },
      "no-build": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const seconds = Number(values.seconds);
  /** @param {string} kind */
  const isWanted = (kind) => (values.only ?? kind) === kind;
  const workloads = isWanted("workloads") ? workloadNames(positionals) : [];
  const programs = isWanted("programs") ? programNames(positionals) : [];
  const [draws, starts, scales] = ["drawing", "startup", "scale"].map(
    (kind) => values.only === kind || (!values.only && positionals.length === 0),
  );
  const hasWork =
    values.main || draws || starts || scales || values.only === "pauses" || workloads.length + programs.length > 0;
  if (values.help || !(seconds >= 0) || !hasWork) throw new Failure(usage);
  if (!values["no-build"]) await buildRelease();

  const runners = values.fuel ? fuelContenders : contenders(values.xint);
  runners.push(...(values.in?.split(",") ?? []).map(inBrowser));
  if (values.only === "pauses") return printPauses(runners[1], seconds);
  if (values.main) {
    // npm runs scripts in the checkout, and says where the user was.
    const classPath = values.cp.split(delimiter).map((entry) => resolve(process.env.INIT_CWD ?? "", entry));
    const args = ["-cp", classPath.join(delimiter), values.main, ...positionals];
    return printTable("whole process", runners, [values.main], () => timeProcesses(runners, args, seconds));
  }
  await printTable("steady state", runners, workloads, (name) => timeWorkload(runners, name, seconds));
  if (draws) await printDrawing(runners, positionals, seconds);
  if (starts) await timeStartUp(seconds, positionals);
  if (scales) await timeAtScale(await compileWorkloads(), positionals);
  await printTable("whole process", runners, programs, async (name) =>
    timeProcesses(runners, await launchOf(name), seconds),
  );
});
