// dist/library: the class library, built by the packer in vm/classlib/packer.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { cached } from "../lib/cache.js";
import { digest, digestFiles, filesUnder, unlessDone } from "../lib/files.js";
import { buildFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { run } from "../lib/process.js";
import { prepareFonts } from "../setup/fonts.js";
import { jdkVersion } from "../setup/toolchain.js";

/** What can work without sockets or processes, and java.rmi for the interfaces that old code implements. */
export const modules = `
  java.base java.compiler java.datatransfer java.desktop java.instrument java.logging java.management java.naming
  java.prefs java.rmi java.scripting java.security.jgss java.security.sasl java.sql java.sql.rowset java.transaction.xa
  java.xml java.xml.crypto jdk.accessibility jdk.charsets jdk.compiler jdk.crypto.ec jdk.dynalink
  jdk.localedata jdk.random jdk.unsupported jdk.xml.dom jdk.zipfs`
  .trim()
  .split(/\s+/);

export const groupsFolder = join(root, "vm/classlib/groups");

/**
 * The internal names of the classes in one list, and the paths of its resources, whose names have a dot.
 * @param {string} group such as "1-boot"
 */
export function filesOfGroup(group) {
  const lines = readFileSync(join(groupsFolder, `${group}.txt`), "utf8").split("\n");
  return lines.map((line) => line.split(" ")).flatMap(([folder, ...names]) => names.map((name) => `${folder}/${name}`));
}

/** The packer works with the JDK's own copies of ASM and of jlink's plug-ins. */
const internals = [
  "java.base/jdk.internal.module",
  "java.base/jdk.internal.org.objectweb.asm",
  "java.base/jdk.internal.org.objectweb.asm.commons",
  "java.base/jdk.internal.org.objectweb.asm.tree",
  "jdk.jlink/jdk.tools.jlink.internal",
  "jdk.jlink/jdk.tools.jlink.internal.plugins",
  "jdk.jlink/jdk.tools.jlink.plugin",
]
  .map((name) => `--add-exports=${name}=ALL-UNNAMED`)
  .concat("--add-modules=jdk.jlink");

/** For a JVM that runs for seconds. */
export const quickStart = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xshare:auto"];

/** Returns the packer's command line but for its own arguments, with the JDK's archive and its cache first among them. */
export async function preparePacker() {
  const sources = filesUnder(join(root, "vm/classlib/packer"), ".java");
  const recipe = digest(digestFiles(sources), jdkVersion, ...modules);
  /** @param {string} folder */
  const java = (folder) => [...quickStart, "-Xmn256m", ...internals, "-cp", join(folder, "classes")];
  const folder = await cached(`packer/${recipe}`, recipe, async (folder) => {
    await run(jdkTool("javac"), [...internals, "-Xlint:all", "-Werror", "-d", join(folder, "classes"), ...sources]);
    await run(jdkTool("java"), [...java(folder), "rebrew.packer.JdkArchive", join(folder, "jdk.zip"), ...modules]);
  });
  return [...java(folder), "rebrew.packer.Packer", join(folder, "jdk.zip"), join(folder, "results")];
}

/** Folders named for a module, or java.home, relative to the checkout so that javac's messages are short. */
function sourceFolders() {
  return ["vm/classlib", "sandbox/classlib"]
    .filter((parent) => existsSync(join(root, parent)))
    .flatMap((parent) => readdirSync(join(root, parent)).map((name) => join(parent, name)))
    .filter((folder) => /\/(java|jdk)\./.test(folder));
}

/** @param {boolean} strict whether javac's warnings are errors */
export async function packClassLibrary(strict) {
  const output = join(distFolder, "library");
  const folders = sourceFolders();
  const command = [`-Drebrew.strict=${strict}`, ...(await preparePacker()), groupsFolder, output, ...folders];
  command.push(await prepareFonts());

  const inputs = [groupsFolder, ...folders.map((folder) => join(root, folder))].flatMap((folder) => filesUnder(folder));
  const recipe = digest(...command, ...inputs.map((file) => relative(root, file)), digestFiles(inputs));
  const stamp = join(buildFolder, "library.recipe");
  mkdirSync(buildFolder, { recursive: true });
  if (!existsSync(output)) rmSync(stamp, { force: true });
  await unlessDone(stamp, recipe, () => run(jdkTool("java"), command));
}
