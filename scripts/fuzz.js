// Runs the fuzzers of tests/fuzz: libFuzzer targets, mutated class files, and the parsers in Java and TypeScript.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { emptyFolder, filesUnder } from "./lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "./lib/paths.js";
import { capture, Failure, main, run } from "./lib/process.js";
import { prepareFonts } from "./setup/fonts.js";
import { installToolchain } from "./setup/toolchain.js";
import { compile } from "./targets/cmake.js";

const fuzzers = filesUnder(join(root, "tests/fuzz"), ".cpp").map((file) => basename(file, ".cpp"));
const usage = `Usage: npm run fuzz -- TARGET [OPTION...]      after a build of dist/
  ${fuzzers.join(", ")}   a libFuzzer target, for --minutes=N (30), or on the one input --replay=FILE
  mutants   mutated class files on dist/, numbered --from=N (0) --to=N (100000)
  java, typescript   that language's parsers, or --only=NAME, for --minutes=N (30), on the seeds --from=N (0) --to=N;
      an input may take --patience=SECONDS (5) of processor time`;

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
 * Writes the well-formed inputs that a libFuzzer target starts from, if it needs any.
 * @param {string} target
 */
async function writeSeeds(target) {
  if (target === "class_file" || target === "execute") return compileJava();
  emptyFolder(seeds);
  if (target !== "fonts") return;
  for (const font of filesUnder(await prepareFonts(), "-latin.ttf")) copyFileSync(font, join(seeds, basename(font)));
}

/**
 * The corpus is kept, so each run goes on from the last.
 * @param {string} target
 * @param {{ minutes: string, replay?: string }} options
 */
async function fuzz(target, { minutes, replay }) {
  const program = join(await compile("fuzz", [`fuzz-${target}`]), `fuzz-${target}`);
  await writeSeeds(target);
  const corpus = join(workFolder, `${target}-corpus`);
  mkdirSync(corpus, { recursive: true });
  const longest = target === "fonts" ? 65536 : 8192;
  const limits = [`-max_total_time=${Math.ceil(Number(minutes) * 60)}`, `-max_len=${longest}`, "-timeout=120"];
  const reports = ["-print_final_stats=1", `-artifact_prefix=${workFolder}/${target}-`];
  // The VM keeps pointers in 32 bits and in its own heap, where the leak checker cannot see them.
  const env = target === "execute" ? { ASAN_OPTIONS: "detect_leaks=0" } : {};
  const inputs = replay ? [replay] : [corpus, seeds];
  await run(program, [...limits, ...reports, ...inputs], { env });
}

/**
 * Node 20 cannot run TypeScript, so the fuzzer is bundled first.
 * @param {string} language
 * @param {{ only?: string, from: string, to?: string, minutes: string, patience: string }} options
 */
async function fuzzParsers(language, { only, from, to = "Infinity", minutes, patience }) {
  const folder = join(workFolder, `${language}-parsers`);
  const { build } = await import("esbuild");
  const entryPoints = ["campaign.ts", "typescript_driver.ts"].map((name) => join(root, "tests/fuzz/parsers", name));
  await build({ entryPoints, outdir: folder, bundle: true, format: "esm", platform: "node", packages: "external" });
  const campaign = await import(pathToFileURL(join(folder, "campaign.js")).href);
  const limits = {
    from: Number(from),
    to: Number(to),
    seconds: 60 * Number(minutes),
    patienceSeconds: Number(patience),
  };
  const complaint = await campaign.fuzzParsers({ language, folder, only, ...limits });
  if (complaint) throw new Failure(complaint);
}

/** @param {{ from: string, to?: string }} range */
async function runMutants({ from, to = "100000" }) {
  await compileJava();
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
      to: { type: "string" },
      only: { type: "string" },
      patience: { type: "string", default: "5" },
    },
  });
  const [target] = positionals;
  if (![...fuzzers, "mutants", "java", "typescript"].includes(target)) throw new Failure(usage);
  await installToolchain();
  if (target === "java" || target === "typescript") return fuzzParsers(target, values);
  await (target === "mutants" ? runMutants(values) : fuzz(target, values));
});
