// Opens each page of a list in Chromium with dist/ as it is, and writes its picture, its log and a contact sheet.
// A line of the list has a name, a site's folder and a page within it, separated by tabs.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./lib/chromium.js";
import { serveOldSite } from "./lib/old_site.js";
import { Failure, main } from "./lib/process.js";

const usage = "Usage: npm run survey -- LIST OUTPUT_FOLDER [--after=MS] [NAME_FILTER...]";
const startLimitMs = 30_000;

/** @typedef {{ name: string, verdict: string, picture: Buffer }} Finding */

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {number} afterMs
 */
async function examine(page, url, afterMs) {
  /** @type {string[]} */
  const log = [];
  page.on("console", (message) => log.push(message.text()));
  page.on("pageerror", (error) => log.push(`Script error: ${error.message}`));
  const start = performance.now();
  await page.goto(url, { waitUntil: "domcontentloaded" });
  const applet = page.locator("rebrew-applet").first();
  const settled = page.locator('rebrew-applet[state]:not([state="loading"])').first();
  await settled.waitFor({ state: "attached", timeout: startLimitMs }).catch(() => {});
  const startMs = Math.round(performance.now() - start);
  await page.waitForTimeout(afterMs);

  const state = (await applet.count()) > 0 ? await applet.getAttribute("state") : "no applet";
  const fault = state === "failed" ? await applet.getByRole("alert").getAttribute("title") : undefined;
  const exception = log.find((line) => line.startsWith("Exception in thread"))?.split("\n")[0];
  const showsApplet = (await applet.isVisible()) && (await page.locator("rebrew-window").count()) === 0;
  const picture = await (showsApplet ? applet : page).screenshot();
  return { verdict: [state, fault ?? exception ?? `${startMs} ms`].join(": "), picture, log };
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {Finding[]} findings
 */
async function contactSheet(page, findings) {
  await page.setViewportSize({ width: 1600, height: 300 });
  await page.setContent(`<style>
    body { display: grid; grid-template-columns: repeat(5, 1fr); gap: 8px; font: 12px sans-serif; background: #dde; }
    img { display: block; max-width: 300px; max-height: 240px; } div { overflow-wrap: anywhere; }</style>`);
  const cells = findings.map(({ name, verdict, picture }) => [`${name}: ${verdict}`, picture.toString("base64")]);
  await page.evaluate(async (cells) => {
    for (const [caption, png] of cells) {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      document.body.appendChild(document.createElement("div")).append(image, caption.slice(0, 200));
    }
  }, cells);
  return page.screenshot({ fullPage: true });
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { after: { type: "string", default: "1000" } },
  });
  const [list, output, ...filters] = positionals;
  if (!output) throw new Failure(usage);
  mkdirSync(output, { recursive: true });
  const rows = readFileSync(list, "utf8")
    .split(/\r?\n/)
    .map((line) => line.split("\t"))
    .filter(([name]) => name && (filters.length === 0 || filters.some((filter) => name.includes(filter))));

  const browser = await chromium.launch(chromiumOptions());
  /** @type {Finding[]} */
  const findings = [];
  for (const [name, folder, path] of rows) {
    const site = await serveOldSite(folder);
    const page = await browser.newPage();
    const { verdict, picture, log } = await examine(page, `${site.origin}/${path}`, Number(values.after));
    await page.close();
    site.close();
    writeFileSync(join(output, `${name}.png`), picture);
    writeFileSync(join(output, `${name}.log`), log.join("\n"));
    console.log(`${name}\t${verdict}`);
    findings.push({ name, verdict, picture });
  }
  writeFileSync(join(output, "contact-sheet.png"), await contactSheet(await browser.newPage(), findings));
  await browser.close();
});
