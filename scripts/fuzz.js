// Runs the libFuzzer targets of tests/fuzz, and its mutated class files.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { emptyFolder, filesUnder } from "./lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "./lib/paths.js";
import { capture, Failure, main, run } from "./lib/process.js";
import { installToolchain } from "./setup/toolchain.js";
import { compile } from "./targets/cmake.js";

const fuzzers = filesUnder(join(root, "tests/fuzz"), ".cpp").map((file) => basename(file, ".cpp"));
const usage = `Usage: npm run fuzz -- TARGET [OPTION...]      after a build of dist/
  ${fuzzers.join(", ")}   a libFuzzer target, for --minutes=N (30), or on the one input --replay=FILE
  mutants   mutated class files on dist/, numbered --from=N (0) --to=N (100000)`;

const workFolder = join(buildFolder, "fuzz-work");
const classes = join(workFolder, "classes");
const seeds = join(workFolder, "seeds");
const mutantsInRun = 10_000;

async function compileJava() {
  /** @param {string} folder */
  const sourcesIn = (folder) => filesUnder(join(root, "tests/fuzz", folder), ".java");
  const exports = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED";
  const compiled = join(workFolder, "compiled-seeds");
  for (const folder of [classes, seeds, compiled]) emptyFolder(folder);
  await run(jdkTool("javac"), [exports, "-d", classes, ...sourcesIn("java")]);
  await run(jdkTool("javac"), ["-g", "-parameters", "-d", compiled, ...sourcesIn("seeds")]);
  await run(jdkTool("java"), [exports, "-cp", classes, "Subroutines", join(seeds, "Finally.class")]);
  // A nested class cannot be loaded alone.
  for (const name of readdirSync(compiled).filter((name) => !name.includes("$")))
    writeFileSync(join(seeds, name), readFileSync(join(compiled, name)));
}

/**
 * The corpus is kept, so each run goes on from the last.
 * @param {string} target
 * @param {{ minutes: string, replay?: string }} options
 */
async function fuzz(target, { minutes, replay }) {
  const program = join(await compile("fuzz", [`fuzz-${target}`]), `fuzz-${target}`);
  const corpus = join(workFolder, `${target}-corpus`);
  mkdirSync(corpus, { recursive: true });
  const limits = [`-max_total_time=${Math.ceil(Number(minutes) * 60)}`, "-max_len=8192", "-timeout=120"];
  const reports = ["-print_final_stats=1", `-artifact_prefix=${workFolder}/${target}-`];
  // The VM keeps pointers in 32 bits and in its own heap, where the leak checker cannot see them.
  const env = target === "execute" ? { ASAN_OPTIONS: "detect_leaks=0" } : {};
  const inputs = replay ? [replay] : [corpus, ...(target === "formats" ? [] : [seeds])];
  await run(program, [...limits, ...reports, ...inputs], { env });
}

/** @param {{ from: string, to: string }} range */
async function runMutants({ from, to }) {
  /** @type {Record<string, number>} */
  const outcomes = {};
  for (let first = Number(from); first < Number(to); first += mutantsInRun) {
    const args = [first, Math.min(first + mutantsInRun, Number(to))].map(String);
    const command = [
      join(distFolder, "cli.js"),
      "run",
      "-Xcomp",
      "--timeout=1800",
      "--allow-read=seeds",
      "-cp",
      classes,
    ];
    const { code, stdout, stderr } = await capture(process.execPath, [...command, "Mutations", ...args], {
      cwd: workFolder,
    });
    const lines = stdout.trimEnd().split("\n");
    if (code !== 0) throw new Failure(`Mutant ${lines.at(-1)}: ${stderr}`);
    for (const [, outcome] of lines.map((line) => line.split(" "))) outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    console.log(`up to ${args[1]}: ${JSON.stringify(outcomes)}`);
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      minutes: { type: "string", default: "30" },
      replay: { type: "string" },
      from: { type: "string", default: "0" },
      to: { type: "string", default: "100000" },
    },
  });
  const [target] = positionals;
  if (target !== "mutants" && !fuzzers.includes(target)) throw new Failure(usage);
  await installToolchain();
  await compileJava();
  await (target === "mutants" ? runMutants(values) : fuzz(target, values));
});
