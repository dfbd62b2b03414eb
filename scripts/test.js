// Builds the release and runs every suite, or those named. With --no-build it tests dist/ as it is.
import { parseArgs } from "node:util";
import { runGeneratedPrograms } from "../tests/generated/suite.js";
import { Failure, main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";
import { runDifferentialTests } from "./testing/differential.js";
import { runLinters } from "./testing/linters.js";
import { runBrowserTests, runNodeTests, runPackageTests, runUnitTests } from "./testing/suites.js";
import { Tally } from "./testing/tally.js";

/** @type {Record<string, (tally: Tally) => Promise<void>>} */
const suites = {
  unit: runUnitTests,
  node: runNodeTests,
  differential: runDifferentialTests,
  generated: runGeneratedPrograms,
  browser: runBrowserTests,
  package: runPackageTests,
  lint: runLinters,
};

/**
 * @param {string} name
 * @param {() => Promise<unknown>} step
 */
async function timed(name, step) {
  const start = performance.now();
  await step();
  console.log(`${name}: ${Math.round((performance.now() - start) / 1000)} s`);
}

await main(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { "no-build": { type: "boolean" } } });
  const names = positionals.length > 0 ? positionals : Object.keys(suites);
  if (names.some((name) => !Object.hasOwn(suites, name))) throw new Failure(`The suites are ${Object.keys(suites)}`);

  if (!values["no-build"]) await timed("build", buildRelease);
  const tally = new Tally();
  for (const name of names) await timed(name, () => suites[name](tally));
  tally.finish();
});
