// The suites that other runners run: GoogleTest, node:test and Playwright.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { installBrowsers } from "../lib/browsers.js";
import { emptyFolder, filesUnder } from "../lib/files.js";
import { buildFolder, npmTool, root } from "../lib/paths.js";
import { capture, inParallel } from "../lib/process.js";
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
 * @param {Tally} tally
 * @param {string} name
 * @param {string[]} files
 */
async function runWithNode(tally, name, files) {
  const outcome = await capture(process.execPath, ["--test", "--test-reporter=spec", ...files], { timeoutMs: 600_000 });
  const [passed, failed] = [/^\S+ pass (\d+)$/m, /^\S+ fail (\d+)$/m].map((line) => countIn(outcome.stdout, line));
  tally.add(name, passed, failed, outcome);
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
  await runWithNode(tally, "node tests", [
    ...filesUnder(outdir, ".js"),
    ...filesUnder(join(root, "tests"), ".test.js"),
  ]);
}

/**
 * Apart from the other tests, because npm 10 builds dist/ again when it packs, even with --ignore-scripts.
 * @param {Tally} tally
 */
export const runPackageTests = (tally) => runWithNode(tally, "package tests", [join(root, "tests/package/tarball.js")]);

/** @param {Tally} tally */
export async function runBrowserTests(tally) {
  await installBrowsers("chromium", "firefox", "webkit");
  const report = join(buildFolder, "playwright.json");
  rmSync(report, { force: true });
  const env = { PLAYWRIGHT_JSON_OUTPUT_NAME: report };
  const outcome = await capture(npmTool("playwright"), ["test", "--reporter=dot,json"], { env });
  const stats = existsSync(report) ? JSON.parse(readFileSync(report, "utf8")).stats : { expected: 0, unexpected: 0 };
  tally.add("browser tests", stats.expected, stats.unexpected, outcome);
}
