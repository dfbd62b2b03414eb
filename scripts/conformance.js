// Runs OpenJDK's own portable tests on dist/, and counts those that pass on `java`.
import { parseArgs } from "node:util";
import { readKnownFailures, writeKnownFailures } from "./conformance/known_failures.js";
import { selectTests } from "./conformance/selection.js";
import { compilationOf, passesOnJava, RebrewVerdicts } from "./conformance/verdicts.js";
import { Failure, inParallel, main } from "./lib/process.js";
import { buildRelease } from "./targets/release.js";
import { compileEach } from "./testing/javac.js";
import { Tally } from "./testing/tally.js";

const usage = `Usage: npm run conformance -- [OPTIONS] [FILTER...]     a filter is part of a name, such as java/util/
  --every=N       only every Nth test
  --seconds=N     stop after about this long; the same command goes on from there
  --timeout=N     seconds for each run on Rebrew (60)
  --option=FLAG   passed to rebrew run, such as --option=-Xcomp
  --update        record the results in tests/conformance/known-failures.txt
  --commands      print the command line of each test that fails
  --left-out      list the tests that are not run, each with the reason
  --no-build      use dist/ as it is`;

/** @typedef {import("./conformance/selection.js").Test} Test */

/** Large enough to pay for starting javac, and small enough to stop between. */
const batchSize = 40;

/**
 * The tests that pass on `java`, each with the cause of its failure on Rebrew, or "".
 * @param {Test[]} tests
 * @param {RebrewVerdicts} verdicts
 * @param {number} deadline
 */
async function runTests(tests, verdicts, deadline) {
  /** @type {Map<Test, string>} */
  const results = new Map();
  let unfinished = 0;
  for (let start = 0; start < tests.length; start += batchSize) {
    const batch = tests.slice(start, start + batchSize);
    if (performance.now() < deadline) await compileEach(batch.map(compilationOf));
    await inParallel(batch, async (test) => {
      if (performance.now() > deadline) unfinished++;
      else if (await passesOnJava(test)) results.set(test, await verdicts.failureOf(test));
    });
  }
  if (unfinished > 0) console.log(`Stopped with ${unfinished} of ${tests.length} tests to go.`);
  return results;
}

/** @param {Map<Test, string>} results */
function printRates(results) {
  const all = [...results];
  for (const area of [...new Set(all.map(([test]) => test.area)), "all"]) {
    const counted = all.filter(([test]) => area === "all" || test.area === area);
    const passed = counted.filter(([, cause]) => cause === "").length;
    const rate = ((100 * passed) / counted.length).toFixed(1);
    console.log(`${area.padEnd(18)}${`${passed} of ${counted.length}`.padStart(14)}${rate.padStart(8)}%`);
  }
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      every: { type: "string", default: "1" },
      seconds: { type: "string", default: "Infinity" },
      timeout: { type: "string", default: "60" },
      option: { type: "string", multiple: true, default: [] },
      update: { type: "boolean" },
      commands: { type: "boolean" },
      "left-out": { type: "boolean" },
      "no-build": { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  const [every, seconds, timeout] = [values.every, values.seconds, values.timeout].map(Number);
  if (values.help || !(every >= 1 && seconds > 0 && timeout > 0)) throw new Failure(usage);
  /** @param {string} name */
  const isWanted = (name) => positionals.length === 0 || positionals.some((filter) => name.includes(filter));

  const { tests, leftOut } = await selectTests();
  if (values["left-out"]) {
    for (const name of Object.keys(leftOut).filter(isWanted)) console.log(`${name}\t${leftOut[name]}`);
    return;
  }
  if (!values["no-build"]) await buildRelease();
  const verdicts = new RebrewVerdicts(values.option, timeout * 1000);
  const chosen = tests.filter(({ name }, position) => position % every === 0 && isWanted(name));
  const results = await runTests(chosen, verdicts, performance.now() + seconds * 1000);

  // A known failure still runs, and is reported once it passes. Its cause, which may have been reworded, is kept.
  const known = readKnownFailures();
  const tally = new Tally();
  for (const [test, cause] of results) {
    if (cause && values.commands) console.log(verdicts.commandsOf(test).join("\n"));
    if (values.update && !cause) known.delete(test.name);
    if (values.update && cause && !known.has(test.name)) known.set(test.name, cause);
    if (!known.has(test.name)) tally.record(test.name, cause || undefined);
    else if (!cause) tally.record(test.name, "is listed as a known failure, but passes");
  }
  if (values.update) writeKnownFailures(known);
  printRates(results);
  tally.finish();
});
