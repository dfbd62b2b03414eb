// The formatters in checking mode, and the linters. The class library's Java is linted as a release build packs it.
import { join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, jdkTool, npmTool, root, tool } from "../lib/paths.js";
import { capture } from "../lib/process.js";
import { allFiles, clangFormatted } from "../lib/sources.js";
import { clangTidy } from "./clang_tidy.js";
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

async function javacLint() {
  const output = join(buildFolder, "lint");
  emptyFolder(output);
  const sources = ["tests/tools", "tests/bench"].flatMap((folder) => filesUnder(join(root, folder), ".java"));
  const tools = await findings(jdkTool("javac"), ["-Xlint:all", "-Werror", "-d", output, ...sources]);
  const tests = (await compileDifferentialTests([])).map((test) => verdictOf(test).messages);
  // Using the JDK's internals always draws a warning, which is not one of -Xlint's.
  return tools + tests.filter((messages) => /warning: \[/.test(messages)).join("");
}

/** @param {import("./tally.js").Tally} tally */
export async function runLinters(tally) {
  const formatted = (await allFiles()).filter((file) => clangFormatted.test(file));
  /** @type {Record<string, Linter>} */
  const linters = {
    "clang-format": () => findings(tool("clang-format"), ["--dry-run", "--Werror", ...formatted]),
    biome: () => findings(npmTool("biome"), ["ci", "--error-on-warnings", "--colors=off"]),
    tsc: () => findings(npmTool("tsc"), []),
    javac: javacLint,
    "clang-tidy": () => clangTidy([]),
  };
  for (const [name, linter] of Object.entries(linters)) tally.record(name, (await linter()) || undefined);
}
