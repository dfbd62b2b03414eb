// Formats the changed files, or with --all every file.
import { npmTool, tool } from "./lib/paths.js";
import { main, run } from "./lib/process.js";
import { allFiles, biomeFormatted, changedFiles, clangFormatted } from "./lib/sources.js";
import { installNpmPackages, installToolchain } from "./setup/toolchain.js";

await main(async () => {
  await installToolchain();
  const files = process.argv.includes("--all") ? await allFiles() : await changedFiles();
  const forClang = files.filter((file) => clangFormatted.test(file));
  if (forClang.length > 0) await run(tool("clang-format"), ["-i", ...forClang]);
  const forBiome = files.filter((file) => biomeFormatted.test(file));
  if (forBiome.length > 0) {
    await installNpmPackages();
    await run(npmTool("biome"), ["check", "--write", "--no-errors-on-unmatched", ...forBiome]);
  }
});
