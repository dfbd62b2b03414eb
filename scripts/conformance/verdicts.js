// Runs one of OpenJDK's tests on `java` and on Rebrew. Every verdict is kept, so an interrupted run goes on from there.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { digest, digestFiles } from "../lib/files.js";
import { buildFolder, cacheFolder } from "../lib/paths.js";
import { jdkVersion } from "../setup/toolchain.js";
import { verdictOf } from "../testing/javac.js";
import { runJava, runtimes } from "../testing/runtimes.js";

/** @typedef {import("./selection.js").Test} Test */
/** @typedef {{ cause: string, stderr: string }} Verdict the cause is "" for a test that passes */

/** Limits count processor time, so that a busy machine gives the same verdicts. */
const javaSeconds = 3;

/** A test that sleeps or hangs uses no processor, and is ended after this many times its limit. */
const waitingFactor = 10;

/** jtreg's own exit code for a test that has passed, which a few tests give themselves. */
const passedCode = 95;

/** These programs are other people's: on `java` they get no network, no large files, and no home but their folder. */
const confinedJava = [
  ...["unshare", "--net", "--map-root-user", "prlimit", `--fsize=${256 << 20}`],
  ...[...runtimes.java, "-XX:TieredStopAtLevel=1", "-Xmx256m", "-Duser.home=.", "-Djava.io.tmpdir=."],
];

/** @param {Test} test */
export function compilationOf(test) {
  const name = `${basename(test.name)}-${digest(JSON.stringify(test), jdkVersion)}`;
  return { folder: join(cacheFolder, "conformance", "tests", name), args: test.javacArgs };
}

/** @param {import("../lib/process.js").Outcome} outcome */
function causeOf({ timedOut, code, stderr }) {
  if (timedOut) return "waits for too long";
  if (code === null) return "takes too much processor time";
  const lines = stderr.split("\n").filter((line) => /^\S/.test(line));
  const uncaught = lines.findLast((line) => /^(Caused by: |Exception in thread |rebrew: )/.test(line));
  const cause =
    uncaught?.replace(/^(Caused by:|Exception in thread ".*?") /, "") ?? `exit code ${code}: ${lines.at(-1)}`;
  return cause.replace(/[^ -~]/g, "?").slice(0, 160);
}

/**
 * @param {Test} test
 * @param {string[]} runtime
 * @param {number} seconds
 * @returns {Promise<Verdict>}
 */
async function attempt(test, runtime, seconds) {
  for (const args of argumentsOf(test)) {
    const outcome = await runJava(["prlimit", `--cpu=${seconds}`, ...runtime], args, seconds * waitingFactor * 1000);
    if (outcome.code !== 0 && outcome.code !== passedCode)
      return { cause: causeOf(outcome), stderr: outcome.stderr.slice(-4000) };
  }
  return { cause: "", stderr: "" };
}

/** @param {Test} test */
function argumentsOf(test) {
  const { folder } = compilationOf(test);
  const folders = [`-Dtest.src=${test.sourceFolder}`, `-Dtest.classes=${folder}`];
  return test.runs.map((run) => [...folders, "-cp", `${folder}:${test.sourceFolder}`, ...run]);
}

/**
 * Why the test does not count, or "" if it passes on `java`.
 * @param {Test} test one that has been compiled
 */
export async function failureOnJava(test) {
  const compilation = compilationOf(test);
  if (!verdictOf(compilation).compiled) return "javac alone cannot compile it";
  const file = join(compilation.folder, `java-${javaSeconds}.txt`);
  if (!existsSync(file)) writeFileSync(file, (await attempt(test, confinedJava, javaSeconds)).cause);
  const cause = readFileSync(file, "utf8");
  return cause && `on java: ${cause}`;
}

/** Rebrew's verdicts, which hold until the product or the options change. */
export class RebrewVerdicts {
  #folder = join(buildFolder, "conformance");

  /** @param {{ dist: string, options: string[], seconds: number, keepsPasses: boolean }} settings */
  constructor(settings) {
    const product = ["cli.js", "library/index.bin"].map((file) => join(settings.dist, file));
    this.settings = settings;
    this.recipe = digest(digestFiles(product), ...settings.options);
    mkdirSync(this.#folder, { recursive: true });
  }

  /** @param {Test} test */
  #runtime(test) {
    const { dist, options } = this.settings;
    const grants = [
      `--allow-read=${test.sourceFolder}`,
      `--allow-write=${compilationOf(test).folder}`,
      "--allow-write=.",
    ];
    return [process.execPath, join(dist, "cli.js"), "run", ...grants, "-Djava.awt.headless=true", ...options];
  }

  /**
   * @param {Test} test
   * @returns {Promise<Verdict>}
   */
  async verdictOn(test) {
    const { seconds, keepsPasses } = this.settings;
    const file = join(this.#folder, `${basename(compilationOf(test).folder)}.json`);
    if (existsSync(file)) {
      const last = JSON.parse(readFileSync(file, "utf8"));
      const isCurrent = last.recipe === this.recipe;
      const wasCutShort = /^(waits for|takes) too/.test(last.cause) && last.seconds < seconds;
      if (last.cause ? isCurrent && !wasCutShort : isCurrent || keepsPasses) return last;
    }
    const verdict = await attempt(test, this.#runtime(test), seconds);
    writeFileSync(file, JSON.stringify({ name: test.name, recipe: this.recipe, seconds, ...verdict }));
    return verdict;
  }

  /** @param {Test} test */
  commandsOf(test) {
    return argumentsOf(test).map((args) => [...this.#runtime(test), ...args].join(" "));
  }
}
