// The runtimes that tests compare, started alike.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildFolder, distFolder, jdkTool } from "../lib/paths.js";
import { capture } from "../lib/process.js";

/** @typedef {import("../lib/process.js").Outcome} Outcome */

/** Command lines, to which `java`'s own arguments are added. */
export const runtimes = {
  java: [jdkTool("java"), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Djava.awt.headless=true"],
  rebrew: [process.execPath, join(distFolder, "cli.js"), "run"],
  native: [join(buildFolder, "native", "rebrew-native")],
  sanitize: [join(buildFolder, "sanitize", "rebrew-native")],
};

/** So that short programs spend part of their run in compiled code. */
export const earlyCompilation = "-XX:CompileThreshold=2500";

const env = { TZ: "UTC", LC_ALL: "C.UTF-8", REBREW_LIBRARY: join(distFolder, "library") };
const properties = ["-Duser.language=en", "-Duser.country=US", "-Dfile.encoding=UTF-8"];

/**
 * Runs a Java program in an empty folder.
 * @param {string[]} runtime
 * @param {string[]} args
 * @param {number} [timeoutMs]
 */
export async function runJava([program, ...options], args, timeoutMs) {
  const cwd = mkdtempSync(join(tmpdir(), "rebrew-"));
  try {
    return await capture(program, [...options, ...properties, ...args], { cwd, env, timeoutMs });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/**
 * An outcome that is found once and then read from the file. One that timed out may not repeat, so it is not kept.
 * @param {string} file
 * @param {() => Promise<Outcome>} find
 * @returns {Promise<Outcome>}
 */
export async function remembered(file, find) {
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  const outcome = await find();
  if (!outcome.timedOut) writeFileSync(file, JSON.stringify(outcome));
  return outcome;
}
