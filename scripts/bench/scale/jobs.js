// What the three ways in share: the inputs, and running the jobs of tests/bench/scale as processes.
import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { cached } from "../../lib/cache.js";
import { jdkTool } from "../../lib/paths.js";
import { Failure, quietly } from "../../lib/process.js";

/**
 * @typedef {{ name: string, classes?: number, resources?: number, resourceBytes?: number }} Input
 * @typedef {{ title: string, size: number, job: string, input: (size: number) => Input }} Loading
 */

export const java = [jdkTool("java"), "-Xmx256m"];

/** @type {Record<string, Loading>} */
export const loadings = {
  looseClasses: {
    title: "N loose classes",
    size: 200,
    job: "Loading.classes",
    input: (classes) => ({ name: "loose", classes }),
  },
  jarOfClasses: {
    title: "N classes from a jar",
    size: 2000,
    job: "Loading.classes",
    input: (classes) => ({ name: "classes.jar", classes }),
  },
  manyEntries: {
    title: "a jar of N entries",
    size: 10_000,
    job: "Loading.resources",
    input: (resources) => ({ name: "entries.jar", resources, resourceBytes: 20 }),
  },
  largeJar: {
    title: "a jar of N files of 10 KB",
    size: 500,
    job: "Loading.resources",
    input: (resources) => ({ name: "large.jar", resources, resourceBytes: 10_000 }),
  },
  signedJar: {
    title: "the same jar, signed",
    size: 500,
    job: "Loading.resources",
    input: (resources) => ({ name: "signed.jar", resources, resourceBytes: 10_000 }),
  },
};

/** @param {string} jar */
async function sign(jar) {
  const store = ["-keystore", `${jar}.keys`, "-storepass", "benchmark"];
  await quietly(jdkTool("keytool"), ["-genkeypair", "-keyalg", "RSA", "-dname", "CN=Benchmark", ...store]);
  await quietly(jdkTool("jarsigner"), [...store, jar, "mykey"]);
}

/**
 * Gives the path of a jar or folder, which is made once.
 * @param {string} jobs the class path of tests/bench
 * @param {Input} input
 */
export async function made(jobs, { name, classes = 0, resources = 0, resourceBytes = 0 }) {
  const counts = [classes, resources, resourceBytes].map(String);
  const folder = await cached(`bench/${counts.join("-")}-${name}`, basename(jobs), async (folder) => {
    mkdirSync(folder);
    await quietly(jdkTool("java"), ["-cp", jobs, "scale.Inputs", join(folder, name), ...counts]);
    if (name === "signed.jar") await sign(join(folder, name));
  });
  return join(folder, name);
}

/** @param {number} count */
export const numberLines = (count) => Array.from({ length: count }, (_, number) => `${number}\n`).join("");

/**
 * @param {string} output a job's, which ends with its own timing
 * @returns {import("../scale.js").Timing}
 */
export function reportedIn(output) {
  const [word, checksum, millis] = output.slice(output.lastIndexOf("done ")).split(" ");
  if (word !== "done") throw new Failure(`The job did not finish:\n${output.slice(-2000)}`);
  return { checksum, millis: Number(millis) };
}

/**
 * Gives the job's own timing, and that of the whole process.
 * @param {string[]} command
 * @param {{ input?: string, env?: NodeJS.ProcessEnv }} options
 */
export function runProcess([program, ...args], options = {}) {
  const start = performance.now();
  const { stdout, stderr } = spawnSync(program, args, { ...options, maxBuffer: 1 << 28, timeout: 120_000 });
  const millis = performance.now() - start;
  const job = reportedIn(`${stderr}${stdout.subarray(-2000)}`);
  return { job, whole: { checksum: job.checksum, millis } };
}

/**
 * @param {() => Promise<unknown>} work gives the checksum
 * @returns {Promise<import("../scale.js").Timing>}
 */
export async function timed(work) {
  const start = performance.now();
  const checksum = String(await work());
  return { checksum, millis: performance.now() - start };
}
