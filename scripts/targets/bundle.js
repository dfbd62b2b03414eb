// dist/'s JavaScript, bundled from web/ and from the loader that Emscripten writes beside the Wasm module.
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { distFolder, root } from "../lib/paths.js";
import { Failure } from "../lib/process.js";
import { installNpmPackages } from "../setup/toolchain.js";
import { hostAliases, packMachine } from "./machine.js";

/** @type {{ format: "esm" | "iife", entry: string, output: string }[]} */
const bundles = [
  { format: "esm", entry: "web/index.ts", output: "index.js" },
  { format: "esm", entry: "web/cli.ts", output: "cli.js" },
  { format: "esm", entry: "web/worker.ts", output: "worker.js" },
  { format: "esm", entry: "web/page/desktop.ts", output: "desktop.js" },
  { format: "iife", entry: "web/page/rebrew.ts", output: "rebrew.js" },
];

/**
 * @param {string} wasmFolder the CMake build that holds rebrew-vm.js and rebrew-vm.wasm
 * @param {boolean} minify
 */
export async function bundle(wasmFolder, minify) {
  await installNpmPackages();
  const esbuild = await import("esbuild");
  mkdirSync(distFolder, { recursive: true });
  await packMachine(wasmFolder, minify);
  for (const { format, entry, output } of bundles) {
    if (!existsSync(join(root, entry))) continue;
    await esbuild
      .build({
        absWorkingDir: root,
        entryPoints: [entry],
        outfile: join(distFolder, output),
        bundle: true,
        format,
        // Without the mark, a classic script is read in the encoding of its page, which may be UTF-16.
        banner: { js: format === "iife" ? "\ufeff" : "" },
        minify,
        target: "es2022",
        external: ["node:*"],
        alias: hostAliases(wasmFolder),
        logOverride: { "empty-import-meta": "silent" },
      })
      .catch(() => Promise.reject(new Failure(`Could not bundle ${entry}`)));
  }
}
