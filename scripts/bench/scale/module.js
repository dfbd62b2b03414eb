// The cases that run through the module, in Node.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { distFolder, jdkTool } from "../../lib/paths.js";
import { Failure, quietly } from "../../lib/process.js";
import { java, loadings, made, numberLines, reportedIn, runProcess, timed } from "./jobs.js";

/**
 * @typedef {import("../scale.js").Case} Case
 * @typedef {typeof import("../../../web/index.ts")} Module
 */

const limits = { timeMs: 120_000, outputBytes: 1e9 };

/**
 * @template Item
 * @param {number} length
 * @param {(number: number) => Item} make
 */
const series = (length, make) => Array.from({ length }, (_, number) => make(number));

/**
 * @param {Module} module
 * @param {string} classes
 * @returns {Case[]}
 */
function runCases({ run }, classes) {
  /**
   * @param {string} job
   * @param {number} size
   * @param {Partial<Parameters<Module["run"]>[0]>} options
   */
  const timeRun = (job, size, options) =>
    timed(async () => {
      const result = await run({ classpath: [classes], main: "scale.Job", args: [job, `${size}`], limits, ...options });
      return reportedIn(result.stderr + result.stdout).checksum;
    });
  /**
   * @param {string} job
   * @param {number} size
   * @param {{ path?: string, input?: string }} options
   */
  const timeJava = async (job, size, { path = classes, input } = {}) =>
    runProcess([...java, "-cp", path, "scale.Job", job, `${size}`], { input }).whole;
  const { title, size, job, input } = loadings.largeJar;
  return [
    {
      title: `${title}, as bytes`,
      size,
      rebrew: async (each) => timeRun(job, each, { classpath: [readFileSync(await made(classes, input(each)))] }),
      java: async (each) => timeJava(job, each, { path: await made(classes, input(each)) }),
    },
    {
      title: "N lines of println, to onStdout",
      size: 30_000,
      rebrew: (each) => timeRun("Streams.println", each, { onStdout: () => {} }),
      java: (each) => timeJava("Streams.println", each),
    },
    {
      title: "N lines of stdin",
      size: 300_000,
      rebrew: (each) => timeRun("Streams.readLines", each, { stdin: numberLines(each) }),
      java: (each) => timeJava("Streams.readLines", each, { input: numberLines(each) }),
    },
    {
      title: "N files of 5 KB, in and out",
      size: 1000,
      rebrew: (each) =>
        timeRun("Streams.println", 0, {
          files: Object.fromEntries(series(each, (number) => [`${number}.bin`, new Uint8Array(5000)])),
        }),
    },
  ];
}

/**
 * @param {Module} module
 * @returns {Case[]}
 */
function libraryCases({ createVM }) {
  /** @type {[title: string, size: number, className: string, work: (type: any, size: number) => Promise<unknown>][]} */
  const calls = [
    [
      "N calls",
      1000,
      "java.lang.Math",
      async (type, count) => {
        for (let number = 0; number < count; number++) await type.abs(number);
      },
    ],
    [
      "an int[] of N, there and back",
      1e6,
      "java.util.Arrays",
      (type, length) => type.copyOf(new Int32Array(length), length),
    ],
    ["a string of N, there and back", 1e6, "java.util.Objects", (type, length) => type.toString("é".repeat(length))],
    [
      "a list of N strings, there and back",
      20_000,
      "java.util.ArrayList",
      async (type, length) => (await new type(series(length, String))).toArray(),
    ],
    [
      "N items of a list, by for await",
      1000,
      "java.util.ArrayList",
      async (type, length) => {
        for await (const _ of await new type(series(length, String)));
      },
    ],
  ];
  return calls.map(([title, size, className, work]) => ({
    title: `createVM: ${title}`,
    size,
    async rebrew(each) {
      const vm = await createVM();
      const type = await vm.importClass(className);
      return timed(() => work(type, each).then(() => "")).finally(() => vm.dispose());
    },
  }));
}

/** @param {number} number */
const method = (number) => `
  static int count${number}(java.util.List<String> words) {
    int sum = ${number};
    for (String word : words) sum += word.isEmpty() ? 1 : (word + sum).length();
    return sum;
  }`;

/** @param {Record<string, string>} sources */
async function timeJavac(sources) {
  const cwd = mkdtempSync(join(tmpdir(), "rebrew-"));
  for (const [name, text] of Object.entries(sources)) writeFileSync(join(cwd, name), text);
  return timed(() => quietly(jdkTool("javac"), Object.keys(sources), { cwd })).finally(() =>
    rmSync(cwd, { recursive: true }),
  );
}

/**
 * @param {Module} module
 * @returns {Case[]}
 */
function compileCases({ compile }) {
  /** @type {[title: string, size: number, sources: (size: number) => Record<string, string>][]} */
  const projects = [
    [
      "N sources",
      50,
      (count) =>
        Object.fromEntries(
          series(count, (number) => [`C${number}.java`, `class C${number} {${series(4, method).join("")}}`]),
        ),
    ],
    ["a source of N methods", 200, (count) => ({ "Long.java": `class Long {${series(count, method).join("")}}` })],
  ];
  return projects.map(([title, size, sources]) => ({
    title: `compile: ${title}`,
    size,
    rebrew: (each) =>
      timed(async () => {
        const { ok, diagnostics } = await compile(sources(each));
        if (!ok) throw new Failure(diagnostics[0].message);
        return "";
      }),
    java: (each) => timeJavac(sources(each)),
  }));
}

/** @param {string} classes */
export async function moduleCases(classes) {
  /** @type {Module} */
  const module = await import(pathToFileURL(join(distFolder, "index.js")).href);
  return [...runCases(module, classes), ...libraryCases(module), ...compileCases(module)];
}
