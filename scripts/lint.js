// Runs every linter: [PATH...] narrows clang-tidy, the slow one, to the files whose paths hold one of those.
import { main } from "./lib/process.js";
import { installNpmPackages, installToolchain } from "./setup/toolchain.js";
import { runLinters } from "./testing/linters.js";
import { Tally } from "./testing/tally.js";

await main(async () => {
  await installToolchain();
  await installNpmPackages();
  const tally = new Tally();
  await runLinters(tally, process.argv.slice(2));
  tally.finish();
});
