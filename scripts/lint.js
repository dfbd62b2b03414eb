// Runs every linter, or with [PATH...] only clang-tidy, on the files whose paths hold one of those.
import { main } from "./lib/process.js";
import { installNpmPackages, installToolchain } from "./setup/toolchain.js";
import { clangTidy } from "./testing/clang_tidy.js";
import { runLinters } from "./testing/linters.js";
import { Tally } from "./testing/tally.js";

await main(async () => {
  await installToolchain();
  await installNpmPackages();
  const tally = new Tally();
  const filters = process.argv.slice(2);
  if (filters.length > 0) tally.record("clang-tidy", (await clangTidy(filters)) || undefined);
  else await runLinters(tally);
  tally.finish();
});
