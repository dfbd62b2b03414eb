// Runs one of OpenJDK's tests on `java` and on Rebrew. Every verdict is kept, so an interrupted run goes on from there.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { digest, digestFiles } from "../lib/files.js";
import { buildFolder, cacheFolder, distFolder } from "../lib/paths.js";
import { jdkVersion } from "../setup/toolchain.js";
import { verdictOf } from "../testing/javac.js";
import { runJava, runtimes } from "../testing/runtimes.js";

/** @typedef {import("./selection.js").Test} Test */

/** A test that takes longer than this on `java` is not counted. */
const javaTimeoutMs = 10_000;

/** These programs are other people's: on `java` they get no network, no large files, and no home but their folder. */
const confinedJava = [
  ...["unshare", "--net", "--map-root-user", "prlimit", `--fsize=${256 << 20}`],
  ...[...runtimes.java, "-Xmx256m", "-Duser.home=.", "-Djava.io.tmpdir=."],
];

/** @param {Test} test */
export function compilationOf(test) {
  const name = `${basename(test.name)}-${digest(JSON.stringify(test), jdkVersion)}`;
  return { folder: join(cacheFolder, "conformance", "tests", name), args: test.javacArgs };
}

/** @param {import("../lib/process.js").Outcome} outcome */
function causeOf({ timedOut, code, stderr }) {
  if (timedOut) return "does not end in time";
  const lines = stderr.split("\n").filter((line) => /^\S/.test(line));
  const uncaught = lines.findLast((line) => /^(Caused by: |Exception in thread |rebrew: )/.test(line));
  const cause =
    uncaught?.replace(/^(Caused by:|Exception in thread ".*?") /, "") ?? `exit code ${code}: ${lines.at(-1)}`;
  return cause.replace(/[^ -~]/g, "?").slice(0, 160);
}

/**
 * The cause of the test's failure, or "" if it passes.
 * @param {Test} test
 * @param {string[]} runtime
 * @param {number} timeoutMs
 */
async function attempt(test, runtime, timeoutMs) {
  for (const args of argumentsOf(test)) {
    const outcome = await runJava(runtime, args, timeoutMs);
    if (outcome.code !== 0) return causeOf(outcome);
  }
  return "";
}

/** @param {Test} test */
function argumentsOf(test) {
  const { folder } = compilationOf(test);
  const folders = [`-Dtest.src=${test.sourceFolder}`, `-Dtest.classes=${folder}`];
  return test.runs.map((run) => [...folders, "-cp", `${folder}:${test.sourceFolder}`, ...run]);
}

/**
 * @param {string} file
 * @param {() => Promise<string>} find
 */
async function kept(file, find) {
  if (!existsSync(file)) writeFileSync(file, await find());
  return readFileSync(file, "utf8");
}

/** @param {Test} test one that has been compiled */
export function passesOnJava(test) {
  const compilation = compilationOf(test);
  const find = async () =>
    verdictOf(compilation).compiled ? attempt(test, confinedJava, javaTimeoutMs) : "javac fails";
  return kept(join(compilation.folder, "java.txt"), find).then((cause) => cause === "");
}

/** Rebrew's verdicts, which hold until dist/ or the options change. */
export class RebrewVerdicts {
  /**
   * @param {string[]} options
   * @param {number} timeoutMs
   */
  constructor(options, timeoutMs) {
    const product = ["cli.js", "library/index.bin"].map((file) => join(distFolder, file));
    this.options = options;
    this.timeoutMs = timeoutMs;
    this.folder = join(buildFolder, "conformance", digest(digestFiles(product), `${timeoutMs}`, ...options));
    mkdirSync(this.folder, { recursive: true });
  }

  /** @param {Test} test */
  #runtime(test) {
    const grants = [test.sourceFolder, compilationOf(test).folder].map((folder) => `--allow-read=${folder}`);
    return [...runtimes.rebrew, ...grants, "-Djava.awt.headless=true", ...this.options];
  }

  /** @param {Test} test */
  failureOf(test) {
    const file = join(this.folder, basename(compilationOf(test).folder));
    return kept(file, () => attempt(test, this.#runtime(test), this.timeoutMs));
  }

  /** @param {Test} test */
  commandsOf(test) {
    return argumentsOf(test).map((args) => [...this.#runtime(test), ...args].join(" "));
  }
}
