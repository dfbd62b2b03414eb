// How soon things start, beside `java` and `node`: hello world, and an applet's first frame in Chromium.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../lib/chromium.js";
import { digestFiles, filesUnder } from "../lib/files.js";
import { cacheFolder, distFolder, jdkTool, root } from "../lib/paths.js";
import { Failure, quietly } from "../lib/process.js";
import { installPrograms } from "../setup/debian.js";
import { compileEach, verdictOf } from "../testing/javac.js";
import { serialRoundTrips, serveBare } from "./bare_site.js";
import { startScreen } from "./screen.js";

/** The browser goes on working for a while after it has opened a tab, or left a page. */
const settleMillis = 500;
const slowNetwork = { bitsPerSecond: 20e6, latencyMs: 50 };

/** Returns the folder of the classes of tests/startup/samples. */
export async function compileSamples() {
  const sources = filesUnder(join(root, "tests/startup/samples"), ".java");
  const args = ["--release", "8", ...sources];
  const compilation = { folder: join(cacheFolder, "bench", digestFiles(sources)), args };
  await compileEach([compilation]);
  const { compiled, messages } = verdictOf(compilation);
  if (!compiled) throw new Failure(messages);
  return compilation.folder;
}

/**
 * The median of as many measurements as fit in the time, and of at least three.
 * @param {number} seconds
 * @param {() => Promise<number>} measure
 */
async function median(seconds, measure) {
  const deadline = performance.now() + seconds * 1000;
  const values = [];
  while (values.length < 3 || performance.now() < deadline) values.push(await measure());
  return values.sort((first, second) => first - second)[values.length >> 1];
}

/** @param {() => Promise<unknown>} work */
const timing = (work) => async () => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/**
 * @param {string} title
 * @param {number} millis
 * @param {string} note
 */
const printRow = (title, millis, note) =>
  console.log(`${title.padEnd(42)}${millis.toFixed(0).padStart(6)} ms  ${note}`);

/**
 * @param {number} millis
 * @param {number} peerMillis
 * @param {string} peer
 */
const beside = (millis, peerMillis, peer) =>
  `${(millis / peerMillis).toFixed(2)}x ${peer} (${peerMillis.toFixed(0)} ms)`;

/**
 * @param {string} classes
 * @param {number} seconds
 */
async function timeHelloWorld(classes, seconds) {
  /** @param {string[]} command */
  const timeCommand = ([program, ...args]) =>
    median(
      seconds,
      timing(() => quietly(program, args)),
    );
  const node = await timeCommand([process.execPath, "-e", "0"]);
  const command = await timeCommand([process.execPath, join(distFolder, "cli.js"), "run", "-cp", classes, "Hello"]);
  printRow("rebrew run Hello", command, beside(command, node, "node -e 0"));

  const java = await timeCommand([jdkTool("java"), "-cp", classes, "Hello"]);
  /** @type {typeof import("../../web/index.ts")} */
  const { run } = await import(pathToFileURL(join(distFolder, "index.js")).href);
  const runHello = async () => {
    const { stdout, stderr } = await run({ classpath: [classes], main: "Hello" });
    if (!stdout.startsWith("Hello")) throw new Failure(stderr);
  };
  await runHello();
  const further = await median(seconds, timing(runHello));
  printRow("a further run() of Hello", further, beside(further, java, "java"));
}

/**
 * Gives the time from the start of navigation until the applet runs.
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 */
export async function firstFrame(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  // A script in the page's markup would move the applet to the page's thread.
  return page.evaluate(async () => {
    const applet = () => /** @type {{ ready?: Promise<void> } | null} */ (document.querySelector("rebrew-applet"));
    while (!applet()?.ready) await new Promise((resolve) => setTimeout(resolve, 10));
    await applet()?.ready;
    return performance.now();
  });
}

/** @param {string} applet */
export const pageOf = (applet, attributes = "") =>
  `<script src="/rebrew/rebrew.js"></script><applet code="${applet}" width="400" height="300" ${attributes}></applet>`;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {Parameters<typeof serveBare>[0]} site
 * @param {{ isWarm?: boolean, seconds: number }} options
 */
async function timeVisits(browser, site, { isWarm, seconds }) {
  let note = "";
  const millis = await median(seconds, async () => {
    const server = await serveBare(site);
    const page = await browser.newPage();
    if (isWarm) await firstFrame(page, server.url);
    // The tab's process starts here, as a visitor's has before the page is asked for.
    await page.goto(new URL("none", server.url).href);
    await sleep(settleMillis);
    const time = await firstFrame(page, server.url);
    const transfers = server.ownTransfers();
    const megabytes = transfers.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
    note = `${megabytes.toFixed(2)} MB in ${serialRoundTrips(transfers)} serial round trips`;
    await page.close();
    server.close();
    return time;
  });
  return { millis, note };
}

/**
 * @param {string} classes
 * @param {number} seconds
 * @param {string[]} toolkits
 */
async function timeApplets(classes, seconds, toolkits) {
  await installPrograms({ chromium: "chromium" });
  const screen = await startScreen();
  const browser = await chromium.launch(chromiumOptions());
  try {
    for (const toolkit of toolkits) {
      const applet = `${toolkit}Sample`;
      const show = () => quietly(jdkTool("java"), ["-cp", classes, "ShowApplet", applet], { env: screen.env });
      const java = await median(seconds, timing(show));
      const site = { dist: distFolder, folder: classes, page: pageOf(applet) };
      for (const isWarm of [false, true]) {
        const { millis } = await timeVisits(browser, site, { isWarm, seconds });
        printRow(`${applet}, ${isWarm ? "warm" : "cold"} cache`, millis, beside(millis, java, "java"));
      }
      const { millis, note } = await timeVisits(browser, { ...site, network: slowNetwork }, { seconds: 0 });
      printRow(`${applet}, 20 Mbit/s and 50 ms`, millis, note);
    }
  } finally {
    await browser.close();
    screen.close();
  }
}

/**
 * @param {number} seconds for each figure
 * @param {string[]} parts some of Hello, Awt, Swing and Clock; none for all
 */
export async function timeStartUp(seconds, parts) {
  /** @param {string} part */
  const isWanted = (part) => parts.length === 0 || parts.includes(part);
  const classes = await compileSamples();
  if (isWanted("Hello")) await timeHelloWorld(classes, seconds);
  const toolkits = ["Awt", "Swing", "Clock"].filter(isWanted);
  if (toolkits.length > 0) await timeApplets(classes, seconds, toolkits);
}
