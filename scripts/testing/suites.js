// The suites that other runners run: GoogleTest, node:test and Playwright.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, npmTool, root } from "../lib/paths.js";
import { capture, inParallel } from "../lib/process.js";
import { installProgram } from "../setup/debian.js";
import { compile } from "../targets/cmake.js";
import { hostAliases } from "../targets/machine.js";

/** @typedef {import("./tally.js").Tally} Tally */

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const countIn = (text, pattern) => Number(text.match(pattern)?.[1] ?? 0);

/** The folders of tests/unit that hold C++. */
export const unitSuites = () =>
  readdirSync(join(root, "tests/unit")).filter(
    (name) => !name.includes(".") && filesUnder(join(root, "tests/unit", name), ".cpp").length > 0,
  );

/** @param {Tally} tally */
export async function runUnitTests(tally) {
  const folder = await compile("sanitize", ["unit"]);
  await inParallel(unitSuites(), async (suite) => {
    const outcome = await capture(join(folder, `unit-${suite}`), ["--gtest_brief=1"], { timeoutMs: 300_000 });
    const passed = countIn(outcome.stdout, /^\[ {2}PASSED {2}\] (\d+)/m);
    const ran = countIn(outcome.stdout, /^\[=+\] (\d+) tests? from/m);
    tally.add(`unit/${suite}`, passed, ran - passed, outcome);
  });
}

/**
 * Node 20 cannot run TypeScript, so the tests are bundled first. Their working folder is the checkout.
 * @param {Tally} tally
 */
export async function runNodeTests(tally) {
  const outdir = join(buildFolder, "node-tests");
  emptyFolder(outdir);
  const { build } = await import("esbuild");
  await build({
    entryPoints: filesUnder(join(root, "tests"), ".test.ts"),
    outdir,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    alias: hostAliases(join(buildFolder, "release")),
  });
  const args = [
    "--test",
    "--test-reporter=spec",
    ...filesUnder(outdir, ".js"),
    ...filesUnder(join(root, "tests"), ".test.js"),
  ];
  const outcome = await capture(process.execPath, args, { timeoutMs: 600_000 });
  const [passed, failed] = [/^\S+ pass (\d+)$/m, /^\S+ fail (\d+)$/m].map((line) => countIn(outcome.stdout, line));
  tally.add("node tests", passed, failed, outcome);
}

/** @param {Tally} tally */
export async function runBrowserTests(tally) {
  await installProgram("chromium", "chromium");
  const report = join(buildFolder, "playwright.json");
  rmSync(report, { force: true });
  const env = { PLAYWRIGHT_JSON_OUTPUT_NAME: report };
  const outcome = await capture(npmTool("playwright"), ["test", "--reporter=line,json"], { env });
  const stats = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")).stats : { expected: 0, unexpected: 0 };
  tally.add("browser tests", stats.expected, stats.unexpected, outcome);
}
