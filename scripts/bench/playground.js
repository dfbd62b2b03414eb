// Times the playground in Chromium beside desktop javac, on the program that it opens with. Needs demo-site/dist.
import { join } from "node:path";
import { chromiumOptions } from "../lib/chromium.js";
import { buildFolder, jdkTool, root } from "../lib/paths.js";
import { main, quietly } from "../lib/process.js";

const rounds = 3;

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
 * In the page: presses Run, and gives the time since the page began to load at which the program had ended.
 * @returns {Promise<number>}
 */
function pressRun() {
  const output = /** @type {Element} */ (document.querySelector(".output"));
  document.getElementById("run")?.click();
  return new Promise((resolve, reject) => {
    new MutationObserver(() => {
      if (output.querySelector(".failure")) reject(new Error(output.textContent));
      else if (output.textContent.includes("Exited")) resolve(performance.now());
    }).observe(output, { childList: true });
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
    return page.evaluate(pressRun);
  });
  await page.locator(".cm-content").focus();
  const editAndRun = async () => {
    const start = performance.now();
    await page.keyboard.insertText(" ");
    await page.evaluate(pressRun);
    return performance.now() - start;
  };
  const warm = await median(editAndRun);
  // Long enough for the idle Worker of the last run to be ended.
  await page.waitForTimeout(5500);
  const paused = await editAndRun();
  await browser.close();
  await server.dispose();
  const times = {
    "desktop javac": javac,
    "page load and first Run": first,
    "edit, compile and run": warm,
    "the same after a pause": paused,
  };
  for (const [name, time] of Object.entries(times)) {
    console.log(`${name.padEnd(26)}${time.toFixed(0).padStart(6)} ms ${(time / javac).toFixed(2).padStart(7)}x`);
  }
});
