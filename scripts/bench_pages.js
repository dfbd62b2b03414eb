// Measures pages in Chromium with dist/ as it is: the cost of a script's call, and the memory that applets take.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "./lib/chromium.js";
import { emptyFolder } from "./lib/files.js";
import { serveOldSite } from "./lib/old_site.js";
import { buildFolder, jdkTool, root } from "./lib/paths.js";
import { main, quietly } from "./lib/process.js";

/** @typedef {import("@playwright/test").Page} Page */

const site = join(buildFolder, "bench-pages");
const tag = (/** @type {string} */ code, more = "") =>
  `<applet code="${code}" width="150" height="100" ${more}></applet>`;
const allReady = "Promise.all([...document.applets].map((applet) => applet.ready))";
const calls = ["document.app.add(1)", 'document.app.takes(1, 2.5, true, "text", 65)', "document.app.pick(1.5)"];

/** Prints the median of rounds of 5,000 calls, after as many rounds again to warm up. */
async function timeCalls(/** @type {Page} */ page) {
  for (const call of calls) {
    const microseconds = await page.evaluate(`(async () => {
      const rounds = [];
      for (let round = 0; round < 30; round++) {
        const start = performance.now();
        for (let count = 0; count < 5000; count++) ${call};
        rounds.push((performance.now() - start) / 5);
        await new Promise((resolve) => setTimeout(resolve));
      }
      return rounds.slice(15).sort((first, second) => first - second)[7];
    })()`);
    console.log(`${call}: ${Number(microseconds).toFixed(2)} microseconds`);
  }
}

/** The resident size of the renderer, which holds the page and its Workers, after collecting garbage. */
async function megabytesOf(/** @type {Page} */ page) {
  await page.waitForTimeout(1000);
  await page.requestGC();
  await page.waitForTimeout(500);
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send("SystemInfo.getProcessInfo")) ?? {};
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => Number(/^Rss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1]));
  return Math.round(Math.max(...sizes) / 1024);
}

/** @param {Page} page */
async function addAndRemove(page) {
  const sizes = [];
  for (const times of [10, 50, 50]) {
    await page.evaluate(`(async () => {
      for (let count = 0; count < ${times}; count++) {
        const box = document.body.appendChild(document.createElement("div"));
        box.innerHTML = '${tag("Greeter")}';
        await new Promise((resolve) => setTimeout(resolve));
        const applet = box.firstChild;
        await applet.ready;
        const destroyed = new Promise((resolve) =>
          applet.addEventListener("console", ({ detail }) => detail.text === "destroy" && resolve()));
        box.remove();
        await destroyed;
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
    })()`);
    sizes.push(await megabytesOf(page));
  }
  return `${sizes.join(", ")} MB after 10, 60 and 110 times`;
}

const scripted = '<body onload="">';

/** @type {Record<string, [markup: string, measure: (page: Page) => Promise<unknown>]>} */
const measures = {
  calls: [scripted + tag("Scripted", 'name="app"'), timeCalls],
  "no applet": ["", async (page) => `${await megabytesOf(page)} MB`],
  "20 applets in a Worker": [tag("Greeter").repeat(20), async (page) => `${await megabytesOf(page)} MB`],
  "20 applets on the page": [scripted + tag("Greeter").repeat(20), async (page) => `${await megabytesOf(page)} MB`],
  "added and removed beside another": [scripted + tag("Greeter"), addAndRemove],
  "added and removed alone, in a Worker": ["", addAndRemove],
  "added and removed alone, on the page": [scripted, addAndRemove],
};

await main(async () => {
  emptyFolder(site);
  const sources = ["applets/Greeter", "scripted/Scripted"].map((name) => join(root, `tests/browser/${name}.java`));
  await quietly(jdkTool("javac"), ["--release", "9", "-nowarn", "-d", site, ...sources]);
  const filters = process.argv.slice(2);
  const server = await serveOldSite(site);
  const browser = await chromium.launch(chromiumOptions());
  try {
    for (const [name, [markup, measure]] of Object.entries(measures)) {
      if (filters.length > 0 && !filters.some((filter) => name.includes(filter))) continue;
      writeFileSync(join(site, "page.html"), markup);
      const page = await browser.newPage();
      await page.goto(`${server.origin}/page.html`, { timeout: 0 });
      await page.evaluate(allReady);
      const result = await measure(page);
      if (result) console.log(`${name}: ${result}`);
      await page.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
});
