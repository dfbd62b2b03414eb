import { join } from "node:path";
import { compileSamples } from "../../scripts/bench/startup.js";
import { emptyFolder, filesUnder } from "../../scripts/lib/files.js";
import { buildFolder, jdkTool, root } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";

export const classesFolder = join(buildFolder, "test-applets");

/** Once, before the tests run side by side. For Java 8, the last release that had a plug-in. */
export default async function compileApplets(): Promise<void> {
  emptyFolder(classesFolder);
  const sources = filesUnder(join(root, "tests/browser/applets"), ".java");
  await quietly(jdkTool("javac"), ["--release", "8", "-Xlint:all,-serial", "-Werror", "-d", classesFolder, ...sources]);
  // Java 8's JSObject came with the plug-in, and only Java 9 and 10 have it, getWindow included, for javac.
  const scripted = filesUnder(join(root, "tests/browser/scripted"), ".java");
  const options = ["--release", "9", "-Xlint:all,-serial,-deprecation,-removal", "-Werror"];
  await quietly(jdkTool("javac"), [...options, "-d", classesFolder, ...scripted]);
  const programs = ["Probe", "Runaway"].map((name) => join(root, `tests/sandbox/programs/${name}.java`));
  await quietly(jdkTool("javac"), ["-J-XX:TieredStopAtLevel=1", "-d", join(classesFolder, "programs"), ...programs]);
  await compileSamples();
}
