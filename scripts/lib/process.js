// Running other programs.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, delimiter, join } from "node:path";
import { root } from "./paths.js";

/** A failure whose message is all that the user needs, so no stack trace is shown. */
export class Failure extends Error {}

/**
 * @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, timeoutMs?: number }} Options
 * @typedef {{ code: number | null, timedOut: boolean, stdout: string, stderr: string }} Outcome
 */

const outputLimit = 32 << 20;

/**
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 * @param {"pipe" | "inherit"} output
 * @returns {Promise<Outcome>}
 */
function launch(program, args, { cwd = root, env, timeoutMs }, output) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      stdio: ["ignore", output, output],
      timeout: timeoutMs,
      killSignal: "SIGKILL",
    });
    const text = { stdout: "", stderr: "" };
    for (const stream of /** @type {const} */ (["stdout", "stderr"])) {
      child[stream]?.setEncoding("utf8").on("data", (data) => {
        if (text[stream].length < outputLimit) text[stream] += data;
      });
    }
    child.on("error", (error) => reject(new Failure(`Cannot run ${program}: ${error.message}`)));
    child.on("close", (code) => resolve({ code, timedOut: child.killed, ...text }));
  });
}

/**
 * Runs a program to its end and returns what it printed, whether or not it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export const capture = (program, args, options = {}) => launch(program, args, options, "pipe");

/**
 * Runs a program that must succeed, and shows its output.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export async function run(program, args, options = {}) {
  const { code } = await launch(program, args, options, "inherit");
  if (code !== 0) throw new Failure(`${basename(program)} failed with exit code ${code}`);
}

/**
 * Runs a program that must succeed, and returns its standard output. Its output is shown only if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} options
 */
export async function quietly(program, args, options = {}) {
  const { code, stdout, stderr } = await capture(program, args, options);
  if (code !== 0) throw new Failure(`${stdout}${stderr}${basename(program)} failed with exit code ${code}`);
  return stdout;
}

/** @param {string} program */
export const findOnPath = (program) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((path) => existsSync(path));

/**
 * Maps items in order, by default with one job for each core at a time.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} job
 * @returns {Promise<Result[]>}
 */
export async function inParallel(items, job, width = availableParallelism()) {
  /** @type {Result[]} */
  const results = [];
  const queue = items.entries();
  const work = async () => {
    for (const [position, item] of queue) results[position] = await job(item);
  };
  await Promise.all(Array.from({ length: width }, work));
  return results;
}

/** @param {() => Promise<unknown>} command a script's body */
export async function main(command) {
  try {
    await command();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}
