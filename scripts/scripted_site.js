// Opens, through `rebrew serve`, each page of a site whose scripts call an applet, clicks a link and a button, and
// counts the pages that have no script error.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./lib/chromium.js";
import { filesUnder } from "./lib/files.js";
import { serveOldSite } from "./lib/old_site.js";
import { Failure, main } from "./lib/process.js";

const usage = `Usage: npm run scripted-site -- FOLDER [OPTIONS] [NAME_FILTER...]
  --skip=N, --count=N   a part of the pages, which come in a fixed, shuffled order
  --pictures=FOLDER     writes each page's picture before and after its controls are worked
  --dist=FOLDER         the build to use`;

const startLimitMs = 120_000;
const firstCallLimitMs = 4000;
const settleMs = 250;

/** @param {string} html */
function callsAnApplet(html) {
  const names = [...html.matchAll(/<applet\b[^>]*?\b(?:name|id)\s*=\s*["']?(\w+)/gi)].map(([, name]) => name);
  return names.some((name) => new RegExp(`\\bdocument\\.(${name}|applets\\S+)\\.\\w+\\s*\\(`).test(html));
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {string | undefined} picture
 * @returns {Promise<string | undefined>} why an applet failed
 */
async function visit(page, url, picture) {
  await page.goto(url, { timeout: startLimitMs });
  await page.locator('rebrew-applet[state="loading"]').first().waitFor({ state: "detached" });
  const failed = page.locator('rebrew-applet[state="failed"] [role="alert"] p');
  if ((await failed.count()) > 0) return failed.first().innerText();
  // An element keeps each Java method that has been called on it.
  const wasCalled = "[...document.applets].some((applet) => Reflect.ownKeys(applet).length > 1)";
  await page.waitForFunction(wasCalled, null, { timeout: firstCallLimitMs, polling: 100 }).catch(() => {});
  await page.waitForTimeout(picture ? 4 * settleMs : settleMs);
  if (picture) await page.screenshot({ path: `${picture}-before.png` });
  // Playwright's own ways into a page fail where that has redefined `Object`.
  const debug = await page.context().newCDPSession(page);
  // As a rule the first link chooses a scene, and the first button plays it.
  for (const selector of ['a[href^="javascript:" i]', 'input[type="button" i][onclick]']) {
    await debug.send("Runtime.evaluate", { expression: `document.querySelector('${selector}')?.click()` });
    await page.waitForTimeout(picture ? 4 * settleMs : settleMs);
  }
  await debug.detach();
  if (picture) await page.screenshot({ path: `${picture}-after.png` });
  return undefined;
}

await main(async () => {
  const text = /** @type {const} */ ({ type: "string" });
  const options = { skip: text, count: text, pictures: text, dist: text };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const [folder, ...filters] = positionals;
  if (!folder) throw new Failure(usage);
  const rank = (/** @type {string} */ name) => createHash("sha1").update(name).digest("hex");
  const all = [...filesUnder(folder, ".html"), ...filesUnder(folder, ".htm")]
    .filter((file) => callsAnApplet(readFileSync(file, "latin1")))
    .map((file) => relative(folder, file))
    .filter((name) => filters.length === 0 || filters.some((filter) => name.includes(filter)))
    .sort((first, second) => rank(first).localeCompare(rank(second)));
  if (values.pictures) mkdirSync(values.pictures, { recursive: true });

  const { origin, close } = await serveOldSite(folder, values.dist);
  const browser = await chromium.launch(chromiumOptions());
  const tally = { passed: 0, failed: 0, incomplete: 0 };
  try {
    const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
    page.setDefaultTimeout(startLimitMs);
    await page.addInitScript(`RebrewConfig = { callTimeoutMs: ${startLimitMs} }`);
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /JSException/.test(message.text()) && errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.dismiss().catch(() => {}));
    for (const name of all.slice(Number(values.skip ?? 0)).slice(0, Number(values.count ?? Infinity))) {
      const picture = values.pictures && join(values.pictures, name.replace(/\W+/g, "-"));
      const fault = await visit(page, `${origin}/${encodeURI(name)}`, picture).catch((error) => String(error.message));
      const problem = (fault ?? errors[0])?.split("\n")[0];
      const verdict = /is not on the server/.test(fault ?? "") ? "incomplete" : problem ? "failed" : "passed";
      tally[verdict]++;
      console.log([verdict, name, problem ?? ""].join("\t"));
      await page.goto(`${origin}/absent`);
      errors.length = 0;
    }
  } finally {
    close();
    await browser.close();
  }
  console.log(
    `${tally.passed} of ${tally.passed + tally.failed} pages passed, and ${tally.incomplete} more lack their files. ` +
      `The site has ${all.length} that call an applet.`,
  );
});
