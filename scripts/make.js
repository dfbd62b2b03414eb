// Incremental builds of one part at a time, for development.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { buildFolder } from "./lib/paths.js";
import { Failure, main, run } from "./lib/process.js";
import { installToolchain } from "./setup/toolchain.js";
import { bundle } from "./targets/bundle.js";
import { packClassLibrary } from "./targets/classlib.js";
import { compile } from "./targets/cmake.js";
import { buildSite } from "./targets/site.js";
import { unitSuites } from "./testing/suites.js";

const usage = `Usage: npm run make -- COMMAND
  native [TARGET...]     build/native/rebrew-native, or the named CMake targets (a folder's name, such as heap)
  sanitize [TARGET...]   the same under ASan and UBSan, in build/sanitize
  wasm [TARGET...]       build/wasm/rebrew-vm.wasm, or the named targets
  classlib               dist/library
  web                    dist/*.js and dist/machine
  dist                   a development dist/: wasm, classlib and web
  site                   demo-site/dist, from dist/ as it is
  unit [FOLDER [FLAG...]]   builds and runs tests/unit, or one of its folders with GoogleTest flags`;

/**
 * @param {string[]} targets
 * @param {string} fallback
 */
const orElse = (targets, fallback) => (targets.length > 0 ? targets : [fallback]);

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const commands = {
  native: (targets) => compile("native", orElse(targets, "rebrew-native")),
  sanitize: (targets) => compile("sanitize", orElse(targets, "rebrew-native")),
  wasm: (targets) => compile("wasm", orElse(targets, "rebrew-vm")),
  async classlib() {
    await packClassLibrary(false);
    // The snapshots hold the library's index.
    if (existsSync(join(buildFolder, "wasm", "rebrew-vm.wasm"))) await commands.web([]);
  },
  async dist() {
    await packClassLibrary(false);
    await bundle(await compile("wasm", ["rebrew-vm"]), false);
  },
  web: () => bundle(join(buildFolder, "wasm"), false),
  site: buildSite,
  async unit([suite, ...flags]) {
    const folder = await compile("native", [suite ? `unit-${suite}` : "unit"]);
    for (const name of suite ? [suite] : unitSuites())
      await run(join(folder, `unit-${name}`), ["--gtest_brief=1", ...flags]);
  },
};

await main(async () => {
  const [command, ...args] = process.argv.slice(2);
  if (!Object.hasOwn(commands, command)) throw new Failure(usage);
  await installToolchain();
  await commands[command](args);
});
