// Measures applets in Chromium with dist/ as it is: frames a second, the delay of a key, and the cost of being idle.
// Usage: npm run bench:applets -- [--ratio=DEVICE_PIXEL_RATIO] [FILTER]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../lib/chromium.js";
import { emptyFolder } from "../lib/files.js";
import { serveOldSite } from "../lib/old_site.js";
import { buildFolder, jdkTool, root } from "../lib/paths.js";
import { main, quietly } from "../lib/process.js";

const warmUpMs = 1500;
const measuredMs = 3000;
const keyCount = 30;

/** @typedef {import("@playwright/test").Page} Page */

/** Runs in the page: marks each key, and each time that pixels reach a canvas. */
function markEvents() {
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (/** @type {unknown[]} */ ...values) {
    Reflect.apply(put, this, values);
    performance.mark("pixels");
  };
  addEventListener("keydown", (event) => performance.mark("key", { startTime: event.timeStamp }), { capture: true });
}

/**
 * @param {Page} page
 * @param {string} name
 */
const timesOf = (page, name) =>
  page.evaluate((name) => performance.getEntriesByName(name).map((mark) => mark.startTime), name);

/** @param {Page} page */
async function framesPerSecond(page) {
  await page.waitForTimeout(measuredMs);
  const times = await timesOf(page, "pixels");
  return `${((1000 * (times.length - 1)) / (times[times.length - 1] - times[0])).toFixed(1)} frames a second`;
}

/** @param {Page} page */
async function keyDelay(page) {
  await page.locator("canvas").click();
  for (let key = 0; key < keyCount; key++) {
    await page.waitForTimeout(80);
    await page.keyboard.press("r");
  }
  await page.waitForTimeout(200);
  const frames = await timesOf(page, "pixels");
  const delays = (await timesOf(page, "key")).map((key) => (frames.find((frame) => frame > key) ?? Infinity) - key);
  const [first] = delays;
  delays.sort((shorter, longer) => shorter - longer);
  const figures = { first, median: delays[keyCount / 2], longest: delays[keyCount - 1] };
  return Object.entries(figures)
    .map(([name, ms]) => `${name} ${ms.toFixed(1)} ms`)
    .join(", ");
}

/** @param {Page} page */
async function idleCost(page) {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const seconds = async () => {
    const processes = (await session?.send("SystemInfo.getProcessInfo"))?.processInfo ?? [];
    return processes.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0), 0);
  };
  const before = await seconds();
  await page.waitForTimeout(measuredMs);
  return `${Math.round(1000 * ((await seconds()) - before))} ms of the renderer's CPU in ${measuredMs} ms`;
}

const measures = [
  { title: "redrawing all of 800x600", applet: "Animation", measure: framesPerSecond },
  { title: "a key beside a busy thread", applet: "Busy", measure: keyDelay },
  { title: "an idle applet", applet: "Widgets", measure: idleCost },
];

await main(async () => {
  const {
    values,
    positionals: [filter = ""],
  } = parseArgs({ allowPositionals: true, options: { ratio: { type: "string", default: "1" } } });
  const folder = join(buildFolder, "responsiveness");
  const sources = measures.map(({ applet }) => join(root, "tests/browser/applets", `${applet}.java`));
  emptyFolder(folder);
  await quietly(jdkTool("javac"), ["--release", "8", "-d", folder, ...sources]);
  const site = await serveOldSite(folder);
  const browser = await chromium.launch(chromiumOptions());
  for (const { title, applet, measure } of measures.filter(({ title }) => title.includes(filter))) {
    writeFileSync(join(folder, `${applet}.html`), `<applet code="${applet}" width="800" height="600"></applet>`);
    const page = await browser.newPage({ deviceScaleFactor: Number(values.ratio) });
    await page.addInitScript(markEvents);
    await page.goto(`${site.origin}/${applet}.html`);
    await page.locator('rebrew-applet[state="running"]').waitFor();
    await page.waitForTimeout(warmUpMs);
    await page.evaluate(() => performance.clearMarks());
    console.log(`${title}: ${await measure(page)}`);
    await page.close();
  }
  await browser.close();
  site.close();
});
