// Finds the portable programs among OpenJDK's own tests, from the jtreg tags in their comments.
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { cached } from "../lib/cache.js";
import { digest, digestFiles, filesUnder } from "../lib/files.js";
import { unpackOpenJdk } from "../setup/sources.js";
import { modules } from "../targets/classlib.js";

/**
 * @typedef {object} Test
 * @property {string} name its area, then its path from there
 * @property {string} area
 * @property {string} sourceFolder
 * @property {string[]} javacArgs
 * @property {string[][]} runs for each run: options, the main class and its arguments
 */

const jdkAreas = `java/io java/lang java/math java/nio java/security java/text java/util
  java/awt java/beans javax/imageio javax/swing`.split(/\s+/);

/** Each area's name, and its folder in OpenJDK's tree. */
const areas = [
  ...jdkAreas.map((area) => [area, `test/jdk/${area}`]),
  ...["compiler", "runtime"].map((area) => [`hotspot/${area}`, `test/hotspot/jtreg/${area}`]),
];

/** What runs unless a filter asks for more. */
export const coreAreas = areas.map(([area]) => area).filter((area) => !/awt|beans|imageio|swing/.test(area));

/** Why a test is left out, and the signs of that in its path or its source. */
const exclusions = {
  "fuzzes, crashes or exploits the VM": /^(java|hotspot)\S*(fuzz|crash|exploit|ErrorHandling\/)|CVE-/i,
  "needs a test library or a framework": /@library|@run\s+(testng|junit)|org\.(testng|junit)|jdk\.test\./,
  "is not a plain main program": /@ignore|@run\s+(shell|applet|driver)|@run\s+main\S*\/(manual|native|policy|boot)/,
  "needs tools other than javac": /@compile\/|\.jasm|\.jcod|-javaagent|-agentlib|-Xbootclasspath/,
  "needs a display or a printer": /@key.*(headful|printer)/,
  "is a stress test, or needs gigabytes": /@key.*stress|-Xm[xs](\d+[gG]|[2-9]\d{3}[mM])|os\.maxMemory/,
  "starts a process": /ProcessBuilder|ProcessHandle|\.exec\(/,
  "opens a socket": /\b\w*Socket(Channel)?\b|DatagramChannel|InetAddress|\bSelector\b|\bPipe\.open|HttpServer/,
  "uses the JDK's internals": /@modules[^@]*\w\/\w|^import (static )?(sun|jdk\.internal)\./m,
};

/**
 * The words after each use of a tag, up to the next tag or the comment's end.
 * @param {string} source
 * @param {string} tag
 */
function tagsOf(source, tag) {
  const comments = (source.match(/\/\*[\s\S]*?\*\//g) ?? []).filter((comment) => /@test\b/.test(comment));
  const text = comments.map((comment) => comment.slice(2, -2).replace(/^\s*\*+/gm, " ")).join(" @end ");
  return text
    .split(/(?:^|\s)@/)
    .map((part) => part.trim().split(/\s+/))
    .filter(([name]) => name === tag)
    .map((words) => words.slice(1));
}

/** @param {string} word an option of `@run`; those that only steer HotSpot are dropped */
const isPortableOption = (word) => /^(-D|-Xmx|-Xss|-ea$)/.test(word);

/**
 * @param {string} file
 * @param {string} source
 * @param {string} areaFolder
 */
function describe(file, source, areaFolder) {
  const sourceFolder = dirname(file);
  const actions = tagsOf(source, "run");
  const runs = actions
    .filter(([action]) => action?.startsWith("main"))
    .map(([, ...words]) => {
      const main = words.findIndex((word) => !word.startsWith("-"));
      return [...words.slice(0, main).filter(isPortableOption), ...words.slice(main)];
    });
  const packageName = source.match(/^package ([\w.]+);/m)?.[1];
  if (runs.length === 0) runs.push([`${packageName ? `${packageName}.` : ""}${basename(file, ".java")}`]);

  const named = [...tagsOf(source, "build"), ...tagsOf(source, "compile"), ...actions].flat();
  const helpers = named
    .map((word) => join(sourceFolder, word.endsWith(".java") ? word : `${word.replaceAll(".", "/")}.java`))
    .filter((path) => existsSync(path) && statSync(path).isFile());
  const sourcePath = `${sourceFolder}:${dirname(areaFolder)}`;
  return {
    sourceFolder,
    javacArgs: ["-nowarn", "-encoding", "UTF-8", "-sourcepath", sourcePath, ...new Set([file, ...helpers])],
    runs: [...new Map(runs.map((run) => [run.join(" "), run])).values()],
  };
}

/**
 * @param {string} name
 * @param {string} source
 */
function reasonToLeaveOut(name, source) {
  const needed = tagsOf(source, "modules").flat();
  const sign = Object.entries(exclusions).find(([, pattern]) => pattern.test(name) || pattern.test(source));
  if (sign) return sign[0];
  if (needed.some((module) => !modules.includes(module))) return "needs a module that is not shipped";
  return /\bmain\s*\(/.test(source) ? undefined : "is not a plain main program";
}

/** @param {string} tree */
function scan(tree) {
  /** @type {Test[]} */
  const tests = [];
  /** @type {Record<string, string>} */
  const leftOut = {};
  for (const [area, path] of areas) {
    const areaFolder = join(tree, path);
    for (const file of filesUnder(areaFolder, ".java")) {
      const source = readFileSync(file, "latin1");
      if (tagsOf(source, "test").length === 0) continue;
      const name = join(area, relative(areaFolder, file)).replace(/\.java$/, "");
      const reason = reasonToLeaveOut(name, source);
      if (reason) leftOut[name] = reason;
      else tests.push({ name, area, ...describe(file, source, areaFolder) });
    }
  }
  return { tests, leftOut };
}

/**
 * Fetches the tests, if they are not yet in the cache, and sorts them into the portable and the rest.
 * @returns {Promise<ReturnType<typeof scan>>}
 */
export async function selectTests() {
  const tree = await unpackOpenJdk(
    "openjdk-17-tests",
    areas.map(([, path]) => path),
  );
  const recipe = digest(digestFiles([fileURLToPath(import.meta.url)]), ...modules);
  const folder = await cached(`conformance/selection-${recipe}`, recipe, async (folder) => {
    await mkdir(folder);
    writeFileSync(join(folder, "tests.json"), JSON.stringify(scan(tree)));
  });
  return JSON.parse(readFileSync(join(folder, "tests.json"), "utf8"));
}
