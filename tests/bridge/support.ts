import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesUnder } from "../../scripts/lib/files.js";
import { jdkTool } from "../../scripts/lib/paths.js";

export const scratch = mkdtempSync(join(tmpdir(), "rebrew-"));
process.once("exit", () => rmSync(scratch, { recursive: true }));

/** The classes of tests/bridge/programs, less one that they name. */
export const classes = join(scratch, "classes");
const sources = filesUnder("tests/bridge/programs", ".java");
execFileSync(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-d", classes, ...sources]);
rmSync(join(classes, "Sample$Absent.class"));
