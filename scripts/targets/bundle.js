// dist/'s JavaScript, bundled from web/ and from the loader that Emscripten writes beside the Wasm module.
import { mkdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { filesUnder } from "../lib/files.js";
import { distFolder, root } from "../lib/paths.js";
import { Failure } from "../lib/process.js";
import { installNpmPackages } from "../setup/toolchain.js";
import { hostAliases, packMachine } from "./machine.js";

/**
 * Bundlers take along the files that a module names as `new URL("./file", import.meta.url)`, and no others.
 * @type {import("esbuild").Plugin}
 */
const forBundlers = {
  name: "for bundlers",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^rebrew$/ }, () => ({ path: "./bundler.js", external: true }));
    onResolve({ filter: /\/script_location\.ts$/ }, () => ({ path: join(root, "web/page/bundled_location.ts") }));
    // Emscripten's loader names a .wasm file beside it, which the host never lets it fetch and dist/ does not have.
    onLoad({ filter: /\/rebrew-vm\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("import.meta.url", "undefined"),
    }));
    onLoad({ filter: /\/web\/own_location\.ts$/ }, () => {
      const packed = ["machine", "library"].flatMap((folder) => filesUnder(join(distFolder, folder)));
      const paths = ["worker.js", "desktop.js", ...packed.map((file) => relative(distFolder, file))];
      // Vite would turn a small file into a data: address, which a page's policy may forbid.
      const entries = paths.map((path) => `["${path}", new URL("./${path}?no-inline", import.meta.url).href]`);
      return { contents: `export const base = new Map([${entries}]);` };
    });
  },
};

/** What a classic script needs in an old page. */
const amongOldScripts = {
  // Without the mark, it is read in the encoding of its page, which may be UTF-16. `Object` is given in this way
  // because esbuild's own helpers use it before anything that is injected.
  banner: { js: "\ufeff((Object) => {" },
  footer: { js: "})({}.constructor);" },
  inject: ["web/page/own_globals.ts"],
};

/** @type {{ format: "esm" | "iife", entry: string, output: string, plugins?: import("esbuild").Plugin[] }[]} */
const bundles = [
  { format: "esm", entry: "web/index.ts", output: "index.js" },
  { format: "esm", entry: "web/index.ts", output: "bundler.js", plugins: [forBundlers] },
  { format: "esm", entry: "web/page/rebrew.ts", output: "bundler-applets.js", plugins: [forBundlers] },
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
  for (const { format, entry, output, plugins } of bundles) {
    await esbuild
      .build({
        absWorkingDir: root,
        entryPoints: [entry],
        outfile: join(distFolder, output),
        bundle: true,
        format,
        // Minifying drops the comments that speak to bundlers, which minify for themselves.
        minify: minify && !plugins,
        ...(format === "iife" ? amongOldScripts : {}),
        plugins,
        target: "es2022",
        external: ["node:*"],
        alias: hostAliases(wasmFolder),
        logOverride: { "empty-import-meta": "silent" },
      })
      .catch(() => Promise.reject(new Failure(`Could not bundle ${entry}`)));
  }
}
