// Runs OpenJDK's own portable tests on dist/, and counts those that pass on `java`.
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readKnownFailures, writeKnownFailures } from "./conformance/known_failures.js";
import { coreAreas, selectTests } from "./conformance/selection.js";
import { compilationOf, failureOnJava, RebrewVerdicts } from "./conformance/verdicts.js";
import { digest } from "./lib/files.js";
import { distFolder } from "./lib/paths.js";
import { Failure, inParallel, main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";
import { compileEach } from "./testing/javac.js";
import { Tally } from "./testing/tally.js";

const usage = `Usage: npm run conformance -- [OPTIONS] [FILTER...]
A filter is part of a test's name, such as java/util/zip or javax/swing. With none, these areas run:
${coreAreas.join(" ")}

  --every=N       only every Nth test
  --jobs=N        tests at a time (one for each core)
  --dist=FOLDER   test this build, and build nothing
  --seconds=N     processor time for each run on Rebrew (15)
  --option=FLAG   passed to rebrew run, such as --option=-Xcomp
  --keep-passes   do not repeat tests that passed on an earlier build
  --update        record the results in tests/conformance/known-failures.txt
  --verbose       print the command line and the error output of each test that fails
  --left-out      list the tests that do not count, each with the reason, and run none on Rebrew`;

/** @typedef {import("./conformance/selection.js").Test} Test */

/** @param {{ test: Test, cause: string }[]} results */
function printRates(results) {
  for (const area of [...new Set(results.map(({ test }) => test.area).sort()), "all"]) {
    const counted = results.filter(({ test }) => area === "all" || test.area === area);
    const passed = counted.filter(({ cause }) => cause === "").length;
    const rate = (Math.floor((1000 * passed) / counted.length) / 10).toFixed(1);
    console.log(`${area.padEnd(18)}${`${passed} of ${counted.length}`.padStart(14)}${rate.padStart(8)}%`);
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      every: { type: "string", default: "1" },
      jobs: { type: "string", default: `${availableParallelism()}` },
      dist: { type: "string" },
      seconds: { type: "string", default: "15" },
      option: { type: "string", multiple: true, default: [] },
      "keep-passes": { type: "boolean", default: false },
      update: { type: "boolean" },
      verbose: { type: "boolean" },
      "left-out": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const [every, jobs, seconds] = [values.every, values.jobs, values.seconds].map(Number);
  if (values.help || ![every, jobs, seconds].every((count) => Number.isInteger(count) && count > 0))
    throw new Failure(usage);
  /** @param {string} name */
  const isWanted = (name) =>
    positionals.length === 0
      ? coreAreas.some((area) => name.startsWith(`${area}/`))
      : positionals.some((filter) => name.includes(filter));

  const { tests, leftOut } = await selectTests();
  const chosen = tests.filter(({ name }) => isWanted(name)).filter((_, position) => position % every === 0);
  await compileEach(chosen.map(compilationOf));
  await inParallel(
    chosen,
    async (test) => {
      const cause = await failureOnJava(test);
      if (cause) leftOut[test.name] = cause;
    },
    jobs,
  );
  if (values["left-out"]) {
    for (const name of Object.keys(leftOut).filter(isWanted).sort()) console.log(`${name}\t${leftOut[name]}`);
    return;
  }

  if (!values.dist) await buildRelease();
  const dist = resolve(values.dist ?? distFolder);
  const verdicts = new RebrewVerdicts({ dist, options: values.option, seconds, keepsPasses: values["keep-passes"] });
  const known = readKnownFailures();
  const tally = new Tally();
  // In a fixed but scattered order, so that a run that is stopped early has taken a fair sample.
  const counted = chosen
    .filter(({ name }) => !leftOut[name])
    .sort((a, b) => digest(a.name).localeCompare(digest(b.name)));
  const results = await inParallel(
    counted,
    async (test) => {
      const { cause, stderr } = await verdicts.verdictOn(test);
      // A known failure still runs, and is reported once it passes. Its cause, which may have been reworded, is kept.
      if (values.update && !cause) known.delete(test.name);
      if (values.update && cause && !known.has(test.name)) known.set(test.name, cause);
      if (!known.has(test.name)) tally.record(test.name, cause || undefined);
      else if (!cause) tally.record(test.name, "is listed as a known failure, but passes");
      if (cause && values.verbose) console.log([...verdicts.commandsOf(test), stderr].join("\n"));
      return { test, cause };
    },
    jobs,
  );
  if (values.update) writeKnownFailures(known);
  printRates(results);
  tally.finish();
});
