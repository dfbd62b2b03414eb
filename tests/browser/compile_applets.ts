import { join } from "node:path";
import { emptyFolder, filesUnder } from "../../scripts/lib/files.js";
import { buildFolder, jdkTool, root } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";

export const classesFolder = join(buildFolder, "test-applets");

/** For Java 8, the last release that had a plug-in. */
export default async function compileApplets(): Promise<void> {
  emptyFolder(classesFolder);
  const sources = filesUnder(join(root, "tests/browser/applets"), ".java");
  await quietly(jdkTool("javac"), ["--release", "8", "-Xlint:all,-serial", "-Werror", "-d", classesFolder, ...sources]);
}
