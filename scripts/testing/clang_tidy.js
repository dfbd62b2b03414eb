// clang-tidy on all our C++. Most of its time goes on the headers, so files are joined into batches that read them
// once, and a file that has passed is not checked again until it or one of its headers changes.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { digest, digestFiles, emptyFolder } from "../lib/files.js";
import { buildFolder, cacheFolder, root, tool, toolsFolder } from "../lib/paths.js";
import { capture, inParallel } from "../lib/process.js";
import { compile, configure, emscriptenFlags } from "../targets/cmake.js";

/** @typedef {{ file: string, text: string, flags: string[], names: string[], stamp: string }} Unit */

const configuration = join(root, ".clang-tidy");
const scratch = join(buildFolder, "clang-tidy");
const filesPerBatch = 16;

/**
 * Each file that a build compiles, with its flags.
 * @param {string} folder
 * @returns {[string, string[]][]}
 */
function compilations(folder) {
  /** @type {{ file: string, command: string }[]} */
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  return commands.map(({ file, command }) => {
    const words = (command.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));
    return [file, words.slice(1, words.indexOf("-o"))];
  });
}

/** The files that only the Wasm build compiles are checked for that target, and the rest natively. */
async function allCompilations() {
  const native = compilations(await compile("sanitize", ["standard_library_file", "test_library_file"]));
  const target = await emscriptenFlags();
  /** @type {[string, string[]][]} */
  const wasm = compilations(await configure("release")).map(([file, flags]) => [
    file,
    [...target, ...flags.filter((flag) => !/^-s[A-Z]|^-DNDEBUG$/.test(flag))],
  ]);
  return new Map([...wasm, ...native]);
}

/**
 * A file and the headers that it includes by quoted name, directly or not.
 * @param {string} file
 * @param {string[]} flags
 */
function inputsOf(file, flags) {
  const folders = flags.filter((flag) => flag.startsWith("-I")).map((flag) => flag.slice(2));
  const inputs = new Set([file]);
  for (const input of inputs) {
    for (const [, name] of readFileSync(input, "utf8").matchAll(/^#include "(.+)"/gm)) {
      const header = [dirname(input), ...folders].map((folder) => join(folder, name)).find(existsSync);
      if (header) inputs.add(header);
    }
  }
  return [...inputs];
}

/**
 * @param {[string, string[]]} compilation
 * @returns {Unit}
 */
function readUnit([file, flags]) {
  const text = readFileSync(file, "utf8");
  // Formatting puts exactly the declarations of namespace scope in the first column.
  const declarations = text.matchAll(
    /^(?!namespace|template|static_assert)[a-zA-Z[].*?(?<![:\w])(\w+)(?:[({[;]| [={:])/gm,
  );
  const names = [...declarations].map(([, name]) => name).filter((name) => !/^(natives|TEST\w*)$/.test(name));
  const inputs = digestFiles([configuration, `${toolsFolder}.recipe`, ...inputsOf(file, flags)]);
  const stamp = join(cacheFolder, "clang-tidy", digest(inputs, flags.join(" ").replaceAll(root, "")));
  return { file, text, flags, names, stamp };
}

/**
 * Files share a batch if they have the same flags and declare different names.
 * @param {Unit[]} units
 */
function inBatches(units) {
  /** @type {Unit[][]} */
  const batches = [];
  for (const unit of units) {
    /** @param {Unit} other */
    const agrees = ({ flags, names }) =>
      `${flags}` === `${unit.flags}` && !names.some((name) => unit.names.includes(name));
    const batch = batches.find((members) => members.length < filesPerBatch && members.every(agrees));
    if (batch) batch.push(unit);
    else batches.push([unit]);
  }
  return batches.sort((first, second) => second.length - first.length);
}

/**
 * One source file, not a list of includes, because some checks look only at the main file.
 * @param {Unit[]} batch
 */
function joined(batch) {
  const file = join(scratch, `${digest(...batch.map(({ file }) => file))}.cpp`);
  // Every file of natives has a table of that name. The directives also make the check for repeated includes start anew.
  const parts = batch.map(({ text }, number) => `#define natives natives${number}\n${text}#undef natives\n`);
  writeFileSync(file, parts.join(""));
  return file;
}

/**
 * A batch that fails is halved, since only a file checked alone has the right names and line numbers.
 * @param {Unit[]} batch
 * @returns {Promise<string>}
 */
async function findingsIn(batch) {
  const file = batch.length === 1 ? batch[0].file : joined(batch);
  const neighbours = batch.flatMap((unit) => ["-iquote", dirname(unit.file)]);
  const args = ["--quiet", `--config-file=${configuration}`, file, "--", ...batch[0].flags, ...neighbours];
  const { code, stdout, stderr } = await capture(tool("clang-tidy"), args);
  if (code === 0) {
    for (const { stamp } of batch) writeFileSync(stamp, "");
    return "";
  }
  if (batch.length === 1) return stdout || stderr || `${file}: exit code ${code}\n`;
  const half = batch.length >> 1;
  return (await findingsIn(batch.slice(0, half))) + (await findingsIn(batch.slice(half)));
}

/** @param {string[]} filters parts of paths; with none, every file is checked */
export async function clangTidy(filters) {
  emptyFolder(scratch);
  mkdirSync(join(cacheFolder, "clang-tidy"), { recursive: true });
  const units = [...(await allCompilations())]
    .filter(([file]) => filters.length === 0 || filters.some((filter) => relative(root, file).includes(filter)))
    .map(readUnit)
    .filter(({ stamp }) => !existsSync(stamp));
  return (await inParallel(inBatches(units), findingsIn)).join("");
}
