// Grades each folder of submissions/ against the cases below: node examples/autograder/grade.js
import { readdirSync, readFileSync } from "node:fs";
import { compile, run } from "rebrew";

/** The task: print the sum of the numbers on standard input. */
const cases = [
  { stdin: "1 2 3", expected: "6" },
  { stdin: "", expected: "0" },
  { stdin: "2000000000 2000000000", expected: "4000000000" },
];

/** Fuel decides what is too slow, the same way on any machine. The time limit only ends a program that sleeps. */
const limits = { fuel: 2e7, timeMs: 60_000, heapMb: 32, outputBytes: 10_000 };

/**
 * @param {import("rebrew").RunResult} result
 * @param {string} expected
 */
function verdictOf({ status, exitCode, stdout, stderr, denials }, expected) {
  if (denials.length > 0) return `tried to ${denials[0].action} ${denials[0].target}`;
  if (status !== "exited") return status;
  if (exitCode !== 0) return /\w+(Exception|Error)/.exec(stderr)?.[0] ?? `exit code ${exitCode}`;
  return stdout.trim() === expected ? "passed" : "wrong answer";
}

/** @param {URL} file */
async function grade(file) {
  const { ok, classes, diagnostics } = await compile({ "Main.java": readFileSync(file, "utf8") });
  if (!ok) return `does not compile: line ${diagnostics[0].line}: ${diagnostics[0].message}`;
  const verdicts = cases.map(async ({ stdin, expected }) =>
    verdictOf(await run({ classpath: [classes], main: "Main", stdin, limits }), expected),
  );
  return (await Promise.all(verdicts)).join(", ");
}

const submissions = new URL("submissions/", import.meta.url);
const names = readdirSync(submissions).sort();
// Runs queue for the pool's threads, so starting them all at once is safe.
const reports = await Promise.all(names.map((name) => grade(new URL(`${name}/Main.java`, submissions))));
for (const [index, name] of names.entries()) console.log(`${name}: ${reports[index]}`);
