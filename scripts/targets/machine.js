// dist/machine/: the Wasm module, its snapshots and its plug-ins, compressed and named by their content.
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { cached } from "../lib/cache.js";
import { digest, digestFiles, emptyFolder, filesUnder, unlessDone } from "../lib/files.js";
import { buildFolder, cacheFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { Failure, run } from "../lib/process.js";
import { filesOfGroup, quickStart } from "./classlib.js";

const machineFolder = join(distFolder, "machine");
/** The module that web/host/rebrew-build.d.ts declares. */
const buildModule = join(buildFolder, "rebrew-build.js");
const rehearsalSources = filesUnder(join(root, "vm/classlib/rehearsal"), ".java");

/**
 * What esbuild needs to bundle the host.
 * @param {string} wasmFolder
 */
export const hostAliases = (wasmFolder) => ({
  "rebrew-vm": join(wasmFolder, "rebrew-vm.js"),
  "rebrew-build": buildModule,
});

/** What every page downloads is worth twice the time that the next level takes. */
const tightlyPacked = ["vm", "applet"];

/**
 * @param {string} label
 * @param {Uint8Array} bytes
 * @param {boolean} isRelease
 */
async function writePacked(label, bytes, isRelease) {
  // Not .gz, which some servers take as an encoding to undo.
  const path = `machine/${label}-${digest(bytes)}.bin`;
  const file = join(distFolder, path);
  const level = !isRelease ? 4 : tightlyPacked.includes(label) ? 12 : 9;
  writeFileSync(file, bytes);
  await run(join(cacheFolder, "libdeflate/bin/libdeflate-gzip"), [`-${level}`, file]);
  renameSync(`${file}.gz`, file);
  return { path, size: bytes.length };
}

/**
 * For an imported memory, the linker adds a start function that only zeroes the static data. The host's memory is
 * always new, and touching the card table's 4 MB would cost each VM that memory and some milliseconds.
 * @param {Buffer} module
 */
function withoutStartSection(module) {
  const startSection = 8;
  for (let section = 8; section < module.length; ) {
    let end = section + 1;
    let size = 0;
    for (let shift = 0; shift === 0 || module[end - 1] >= 0x80; shift += 7) size |= (module[end++] & 0x7f) << shift;
    end += size;
    if (module[section] === startSection) return Buffer.concat([module.subarray(0, section), module.subarray(end)]);
    section = end;
  }
  return module;
}

/**
 * @param {object} wasmFile
 * @param {object} pluginFiles
 * @param {object[]} snapshotFiles
 */
function writeBuildModule(wasmFile, pluginFiles, snapshotFiles) {
  const exports = Object.entries({ wasmFile, pluginFiles, snapshotFiles });
  writeFileSync(
    buildModule,
    exports.map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`).join(""),
  );
}

/**
 * @param {string} wasmFolder
 * @returns {Promise<typeof import("../../web/snapshot/snapshots.ts")>}
 */
async function loadCapture(wasmFolder) {
  const { build } = await import("esbuild");
  const outfile = join(buildFolder, "capture.js");
  const entryPoints = [join(root, "web/snapshot/snapshots.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", platform: "node", alias: hostAliases(wasmFolder) });
  return import(pathToFileURL(outfile).href);
}

/** The classes of the applet and the program that the build runs, and a jar of them. */
async function rehearsalFiles() {
  const recipe = digestFiles(rehearsalSources);
  const folder = await cached(`rehearsal/${recipe}`, recipe, async (folder) => {
    const launch = quickStart.map((option) => `-J${option}`);
    await run(jdkTool("javac"), [
      ...launch,
      "--release",
      "8",
      "-Xlint:all",
      "-Werror",
      "-d",
      folder,
      ...rehearsalSources,
    ]);
    const classes = filesUnder(folder).map((file) => basename(file));
    await run(jdkTool("jar"), [...launch, "--create", "--file", "rehearsal.jar", ...classes], { cwd: folder });
  });
  return new Map(filesUnder(folder).map((file) => [basename(file), readFileSync(file)]));
}

/**
 * Needs dist/library/, whose index the snapshots hold.
 * @param {string} wasmFolder the CMake build that holds rebrew-vm.js and rebrew-vm.wasm
 * @param {boolean} isRelease
 */
export async function packMachine(wasmFolder, isRelease) {
  const wasm = join(wasmFolder, "rebrew-vm.wasm");
  const inputs = [wasm, join(distFolder, "library/index.bin"), join(root, "scripts/targets/machine.js")];
  inputs.push(join(root, "web/host/memory_image.ts"), join(root, "web/host/sparse_words.ts"));
  inputs.push(...filesUnder(join(root, "web/snapshot")), ...rehearsalSources);
  const plugins = filesUnder(join(wasmFolder, "plugins"), ".wasm");
  inputs.push(...plugins);
  const stamp = join(buildFolder, "machine.recipe");
  if (!existsSync(machineFolder)) rmSync(stamp, { force: true });
  await unlessDone(stamp, digestFiles(inputs), async () => {
    emptyFolder(machineFolder);
    const wasmFile = await writePacked("vm", withoutStartSection(readFileSync(wasm)), isRelease);
    /** @type {Record<string, object>} */
    const pluginFiles = {};
    for (const file of plugins) {
      const name = basename(file, ".wasm");
      pluginFiles[name] = await writePacked(name, readFileSync(file), isRelease);
    }
    writeBuildModule(wasmFile, pluginFiles, []);
    const { captureApplets, captureCompiler, captureRun, classesOfPrograms } = await loadCapture(wasmFolder);
    const base = `${pathToFileURL(distFolder).href}/`;
    /** @param {string[]} groups */
    const classesOf = (...groups) => groups.flatMap(filesOfGroup).filter((name) => !name.includes("."));
    const rehearsal = await rehearsalFiles();
    const programClasses = [...classesOf("1-boot"), ...(await classesOfPrograms(base, rehearsal))];
    // The most specific first.
    const captures = {
      applet: () => captureApplets(base, classesOf("1-boot", "2-applet"), rehearsal),
      compiler: () => captureCompiler(base),
      run: () => captureRun(base, programClasses),
      metered: () => captureRun(base, programClasses, { fuel: 1e15 }),
    };
    const files = [];
    for (const [name, capture] of Object.entries(captures)) {
      const { image, chunks, ...conditions } = await capture().catch((error) => {
        throw new Failure(`Could not take the ${name} snapshot: ${error.message}`);
      });
      for (const [chunk, bytes] of chunks) writeFileSync(join(machineFolder, chunk), bytes);
      files.push({ ...(await writePacked(name, image, isRelease)), chunkNames: [...chunks.keys()], ...conditions });
    }
    writeBuildModule(wasmFile, pluginFiles, files);
  });
}
