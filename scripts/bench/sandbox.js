// Measures the sandbox on dist/ as it is: many short runs, and how late the time limit is.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { Failure, main, quietly } from "../lib/process.js";

/** @typedef {import("../../web/index.ts").RunOptions} RunOptions */

const usage = `Usage: npm run bench:sandbox -- PART [--count=N]      after a build of dist/
  runs        N short runs (5000), a tenth of them misbehaving: their statuses, their rate and the process's memory
  deadlines   how long after its time limit each kind of runaway has ended, at worst in N tries (5)`;

const classes = join(buildFolder, "sandbox-bench");

/** @param {RunOptions} options */
async function run(options) {
  /** @type {typeof import("../../web/index.ts")} */
  const rebrew = await import(pathToFileURL(join(distFolder, "index.js")).href);
  return rebrew.run({ classpath: [classes], ...options });
}

/** Each with its status, or what it prints. @type {[RunOptions, string][]} */
const misbehaving = [
  [{ main: "Runaway", args: ["finally"], limits: { timeMs: 100 } }, "time-limit"],
  [{ main: "Runaway", args: ["hook"], limits: { fuel: 5e6 } }, "fuel-limit"],
  [{ main: "Runaway", args: ["print"], limits: { outputBytes: 10_000 } }, "output-limit"],
  [{ main: "Runaway", args: ["deadlock"] }, "deadlock"],
  [{ main: "Runaway", args: ["native"], limits: { timeMs: 100 } }, "time-limit"],
  [{ main: "Hog", args: ["arrays", "100"], limits: { heapMb: 16 } }, "OutOfMemoryError"],
  [{ main: "Probe", args: ["read /grader/answers.txt"] }, "SecurityException"],
];

/** @param {number} index */
async function checkRun(index) {
  const greeting = { main: "Probe", args: ["stdin"], stdin: `run ${index}.` };
  const [options, expected] =
    index % 10 === 9 ? misbehaving[Math.floor(index / 10) % misbehaving.length] : [greeting, greeting.stdin];
  const { status, stdout } = await run(options);
  const outcome = status === "exited" ? stdout : status;
  if (!outcome.startsWith(expected)) throw new Failure(`Run ${index} gave ${outcome}, not ${expected}`);
}

/** @type {Record<string, (count: number | undefined) => Promise<void>>} */
const parts = {
  async runs(count = 5000) {
    const start = performance.now();
    let ended = 0;
    const report = () => {
      if (++ended % Math.ceil(count / 10) !== 0) return;
      const rate = (ended / (performance.now() - start)) * 1000;
      const { user, system } = process.cpuUsage();
      const processor = `${((user + system) / 1000 / ended).toFixed(1)} ms of processor time each`;
      console.log(`${ended} right, ${rate.toFixed(0)} a second, ${processor}, ${process.memoryUsage.rss() >> 20} MB`);
    };
    await Promise.all(Array.from({ length: count }, (_, index) => checkRun(index).then(report)));
  },

  async deadlines(count = 5) {
    const timeMs = 400;
    for (const way of ["finally", "hook", "initialiser", "sleep", "native", "allocate", "threads"]) {
      let latest = 0;
      for (let turn = 0; turn < count; turn++) {
        const start = performance.now();
        const { status } = await run({ main: "Runaway", args: [way], limits: { timeMs } });
        if (status !== "time-limit") throw new Failure(`${way} ended as ${status}`);
        latest = Math.max(latest, performance.now() - start - timeMs);
      }
      console.log(`${way.padEnd(12)} ${latest.toFixed(0).padStart(4)} ms late`);
    }
  },
};

await main(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { count: { type: "string" } } });
  const [part] = positionals;
  if (!Object.hasOwn(parts, part)) throw new Failure(usage);
  emptyFolder(classes);
  await quietly(jdkTool("javac"), ["-d", classes, ...filesUnder(join(root, "tests/sandbox/programs"), ".java")]);
  await parts[part](values.count === undefined ? undefined : Number(values.count));
});
