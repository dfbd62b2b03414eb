// Times the playground in Chromium beside desktop javac, on the program that it opens with. Needs demo-site/dist.
import { join } from "node:path";
import { chromiumOptions } from "./lib/chromium.js";
import { buildFolder, jdkTool, root } from "./lib/paths.js";
import { main, quietly } from "./lib/process.js";

const rounds = 5;

/** @param {() => Promise<number>} measure */
async function median(measure) {
  const times = [];
  while (times.length < rounds) times.push(await measure());
  return times.sort((first, second) => first - second)[rounds >> 1];
}

async function timeJavac() {
  const start = performance.now();
  await quietly(jdkTool("javac"), ["-d", join(buildFolder, "bench"), join(root, "demo-site/examples/hello/Main.java")]);
  return performance.now() - start;
}

/**
 * In the page: types `text`, presses Run, and gives the times at which it began and at which the program had ended.
 * @param {string} text
 * @returns {Promise<[number, number]>}
 */
function editAndRun(text) {
  const start = performance.now();
  const output = /** @type {Element} */ (document.querySelector(".output"));
  if (text) document.execCommand("insertText", false, text);
  return new Promise((resolve) => {
    setTimeout(() => {
      document.getElementById("run")?.click();
      const check = () => output.textContent.includes("Exited with code 0") && resolve([start, performance.now()]);
      new MutationObserver(check).observe(output, { childList: true });
    });
  });
}

await main(async () => {
  const [{ chromium }, esbuild] = await Promise.all([import("@playwright/test"), import("esbuild")]);
  const server = await esbuild.context({});
  const { port } = await server.serve({ host: "127.0.0.1", servedir: join(root, "demo-site/dist") });
  const browser = await chromium.launch(chromiumOptions());
  let page = await browser.newPage();
  const javac = await median(timeJavac);
  const first = await median(async () => {
    await page.context().close();
    page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}/playground.html`);
    await page.waitForFunction(() => document.querySelector(".cm-content")?.textContent, undefined, { polling: 10 });
    return (await page.evaluate(editAndRun, ""))[1];
  });
  await page.locator(".cm-content").focus();
  const warm = await median(async () => {
    const [start, end] = await page.evaluate(editAndRun, "/**/");
    return end - start;
  });
  await browser.close();
  await server.dispose();
  const times = { "desktop javac": javac, "page load and first Run": first, "edit, compile and run": warm };
  for (const [name, time] of Object.entries(times)) {
    console.log(`${name.padEnd(26)}${time.toFixed(0).padStart(6)} ms ${(time / javac).toFixed(2).padStart(7)}x`);
  }
});
