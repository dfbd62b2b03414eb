// Compiles test programs, each on its own and only once.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildFolder, jdkTool, root } from "../lib/paths.js";
import { run } from "../lib/process.js";

/**
 * @typedef {{ folder: string, args: string[] }} Compilation classes go to the folder, which is named for its inputs
 */

/** @param {Compilation} compilation */
const verdictFile = ({ folder }) => join(folder, "javac.txt");

/** @param {Compilation[]} compilations */
export async function compileEach(compilations) {
  const missing = compilations.filter((compilation) => !existsSync(verdictFile(compilation)));
  if (missing.length === 0) return;
  const lines = missing.map((compilation) => {
    mkdirSync(compilation.folder, { recursive: true });
    return [verdictFile(compilation), "-d", compilation.folder, "-proc:none", ...compilation.args].join("\t");
  });
  const list = join(buildFolder, `compilations-${process.pid}.txt`);
  mkdirSync(buildFolder, { recursive: true });
  writeFileSync(list, lines.join("\n"));
  const program = join(root, "tests/tools/CompileEach.java");
  await run(jdkTool("java"), ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", program, list]);
  rmSync(list);
}

/** @param {Compilation} compilation one that compileEach has done */
export function verdictOf(compilation) {
  const [code, ...messages] = readFileSync(verdictFile(compilation), "utf8").split("\n");
  return { compiled: code === "0", messages: messages.join("\n") };
}
