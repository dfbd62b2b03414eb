// The formatters in checking mode, and the linters. The class library's Java is linted as a release build packs it.
import { dirname, join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, npmTool, root, tool } from "../lib/paths.js";
import { capture } from "../lib/process.js";
import { allFiles, clangFormatted } from "../lib/sources.js";
import { clangTidy } from "./clang_tidy.js";
import { compileDifferentialTests, testLint } from "./differential.js";
import { compileEach, verdictOf } from "./javac.js";

/** @typedef {() => Promise<string>} Linter gives its findings, or "" */

/**
 * @param {string} program
 * @param {string[]} args
 */
async function findings(program, args) {
  const { code, stdout, stderr } = await capture(program, args);
  return code === 0 ? "" : `${stdout}${stderr}` || `exit code ${code}`;
}

/** These are linted by what compiles them, since they need its class path or options. */
const lintedElsewhere = /\/tests\/(differential|helpers|browser|programs\/jobs)\//;

async function javacLint() {
  const output = join(buildFolder, "lint");
  emptyFolder(output);
  const sources = filesUnder(join(root, "tests"), ".java").filter((file) => !lintedElsewhere.test(file));
  const options = [
    testLint,
    ...["-sourcepath", join(root, "tests/helpers")],
    "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED",
    "-encoding",
    "UTF-8",
  ];
  const folders = [...new Set(sources.map(dirname))].map((folder, number) => ({
    folder: join(output, `${number}`),
    args: [...options, ...sources.filter((file) => dirname(file) === folder)],
  }));
  await compileEach(folders);
  const verdicts = [...folders, ...(await compileDifferentialTests([]))].map(verdictOf);
  // Using the JDK's internals always draws a warning, which is not one of -Xlint's.
  const failures = verdicts.filter(({ compiled, messages }) => !compiled || /warning: \[/.test(messages));
  return failures.map(({ messages }) => messages).join("");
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
  await Promise.all(
    Object.entries(linters).map(async ([name, linter]) => tally.record(name, (await linter()) || undefined)),
  );
}
