// The formatters in checking mode, and the linters. The class library's Java is linted as a release build packs it.
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, jdkTool, npmTool, root, tool } from "../lib/paths.js";
import { capture, inParallel } from "../lib/process.js";
import { allFiles, clangFormatted } from "../lib/sources.js";
import { configure } from "../targets/cmake.js";
import { compileDifferentialTests } from "./differential.js";
import { verdictOf } from "./javac.js";

/** @typedef {() => Promise<string>} Linter gives its findings, or "" */

/**
 * @param {string} program
 * @param {string[]} args
 */
async function findings(program, args) {
  const { code, stdout, stderr } = await capture(program, args);
  return code === 0 ? "" : `${stdout}${stderr}` || `exit code ${code}`;
}

/** @param {string[]} filters */
async function clangTidy(filters) {
  const folder = await configure("native");
  /** @type {{ file: string }[]} */
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const files = commands
    .map(({ file }) => relative(root, file))
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)));
  return (await inParallel(files, (file) => findings(tool("clang-tidy"), ["--quiet", "-p", folder, file]))).join("");
}

async function javacLint() {
  const output = join(buildFolder, "lint");
  emptyFolder(output);
  const sources = ["tests/tools", "tests/bench"].flatMap((folder) => filesUnder(join(root, folder), ".java"));
  const tools = await findings(jdkTool("javac"), ["-Xlint:all", "-Werror", "-d", output, ...sources]);
  const tests = (await compileDifferentialTests([])).map((test) => verdictOf(test).messages);
  // Using the JDK's internals always draws a warning, which is not one of -Xlint's.
  return tools + tests.filter((messages) => /warning: \[/.test(messages)).join("");
}

/**
 * @param {import("./tally.js").Tally} tally
 * @param {string[]} filters parts of paths, which narrow what clang-tidy checks
 */
export async function runLinters(tally, filters = []) {
  const formatted = (await allFiles()).filter((file) => clangFormatted.test(file));
  /** @type {Record<string, Linter>} */
  const linters = {
    "clang-format": () => findings(tool("clang-format"), ["--dry-run", "--Werror", ...formatted]),
    biome: () => findings(npmTool("biome"), ["ci", "--error-on-warnings", "--colors=off"]),
    tsc: () => findings(npmTool("tsc"), []),
    javac: javacLint,
    "clang-tidy": () => clangTidy(filters),
  };
  for (const [name, linter] of Object.entries(linters)) tally.record(name, (await linter()) || undefined);
}
