// Opens each page of a list in Chromium with dist/ as it is, and writes its picture, its log and a contact sheet.
// A line of the list has a name, a site's folder and a page within it, separated by tabs. With --code-column,
// that column names the class of the one applet to judge on a page of several.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./lib/chromium.js";
import { serveOldSite } from "./lib/old_site.js";
import { Failure, main } from "./lib/process.js";

const usage = "Usage: npm run survey -- LIST OUTPUT_FOLDER [--after=MS] [--code-column=N] [--ratio=N] [NAME_FILTER...]";
const startLimitMs = 60_000;
const viewport = { width: 1280, height: 900 };

/** @typedef {{ name: string, verdict: string, picture: Buffer }} Finding */

/**
 * Opens a page, and resolves to a function that judges one class of its applets.
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 * @param {number} afterMs
 */
async function visit(page, url, afterMs) {
  /** @type {string[]} */
  const log = [];
  page.on("console", (message) => log.push(message.text()));
  page.on("pageerror", (error) => log.push(`Script error: ${error.message}`));
  const start = performance.now();
  await page.goto(url, { waitUntil: "commit" });
  const haveSettled = () =>
    document.querySelector("rebrew-applet") && !document.querySelector('rebrew-applet[state="loading"]');
  await page.waitForFunction(haveSettled, null, { timeout: startLimitMs, polling: 50 }).catch(() => {});
  const startMs = Math.round(performance.now() - start);
  await page.waitForTimeout(afterMs);

  return async (/** @type {string} */ code) => {
    const { states, fault, clip } = await page.evaluate(describeApplets, code);
    const exception = log.find((line) => line.startsWith("Exception in thread"))?.split("\n")[0];
    const picture = await page.screenshot({ fullPage: true, clip, timeout: 0 });
    return { verdict: [states || "no applet", fault ?? exception ?? `${startMs} ms`].join(": "), picture, log };
  };
}

/**
 * Runs in the page. The clip encloses the applets of that class, and all windows.
 * @param {string} code
 */
function describeApplets(code) {
  const all = [...document.querySelectorAll("rebrew-applet")];
  const named = all.filter((applet) => applet.outerHTML.match(/code(" value)?="([^"]*)/i)?.[2].includes(code));
  const applets = named.length > 0 ? named : all;
  const windows = [...document.querySelectorAll("rebrew-window")].map((host) => host.shadowRoot?.firstElementChild);
  const boxes = [...applets, ...windows].flatMap((element) => element?.getBoundingClientRect() ?? []);
  const shown = boxes.filter((box) => box.width > 1 && box.height > 1);
  const x = Math.min(...shown.map((box) => box.left));
  const y = Math.min(...shown.map((box) => box.top));
  const width = Math.max(...shown.map((box) => box.right)) - x;
  const height = Math.max(...shown.map((box) => box.bottom)) - y;
  return {
    states: [...new Set(applets.map((applet) => applet.getAttribute("state")))].join(", "),
    fault: /** @type {{ error?: Error }[]} */ (applets).find((applet) => applet.error)?.error?.message,
    clip: shown.length > 0 ? { x: x + scrollX, y: y + scrollY, width, height } : undefined,
  };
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
    options: {
      after: { type: "string", default: "1000" },
      "code-column": { type: "string" },
      ratio: { type: "string", default: "1" },
    },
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
  /** @param {string[]} row */
  const pageOf = ([, folder, path]) => join(folder, path);
  for (const place of new Set(rows.map(pageOf))) {
    const rowsOfPage = rows.filter((row) => pageOf(row) === place);
    const [[, folder, path]] = rowsOfPage;
    const site = await serveOldSite(folder);
    const page = await browser.newPage({ viewport, deviceScaleFactor: Number(values.ratio) });
    const judge = await visit(page, `${site.origin}/${path}`, Number(values.after));
    for (const row of rowsOfPage) {
      const [name] = row;
      const { verdict, picture, log } = await judge(row[Number(values["code-column"]) - 1] ?? "");
      writeFileSync(join(output, `${name}.png`), picture);
      writeFileSync(join(output, `${name}.log`), log.join("\n"));
      console.log(`${name}\t${verdict}`);
      findings.push({ name, verdict, picture });
    }
    await page.close();
    site.close();
  }
  writeFileSync(join(output, "contact-sheet.png"), await contactSheet(await browser.newPage(), findings));
  await browser.close();
});
