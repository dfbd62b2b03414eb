// Measures pages in Chromium with dist/ as it is: the cost of a script's call, and the memory that applets take.
// The pages drive themselves, because Playwright has the renderer keep a copy of everything that it downloads.
import { execFileSync, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromiumOptions } from "../lib/chromium.js";
import { emptyFolder } from "../lib/files.js";
import { serveOldSite } from "../lib/old_site.js";
import { buildFolder, jdkTool, root } from "../lib/paths.js";
import { Failure, main, quietly } from "../lib/process.js";

const site = join(buildFolder, "bench-pages");

const tag = (/** @type {string} */ thread, code = "Greeter") =>
  `<applet code="${code}" name="app" thread="${thread}" width="150" height="100"></applet>`;

/** Idle Workers end after five seconds. */
const helpers = `
  const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));
  async function weigh(label) {
    await sleep(5500);
    gc();
    await sleep(500);
    console.log("WEIGH " + label);
    await sleep(1000);
  }`;

/** The median of 15 rounds of 5,000 calls, after as many rounds to warm up. */
const timeCall = (/** @type {string} */ call) => `{
  const rounds = [];
  for (let round = 0; round < 30; round++) {
    const start = performance.now();
    for (let count = 0; count < 5000; count++) ${call};
    rounds.push((performance.now() - start) / 5);
    await sleep(0);
  }
  const median = rounds.slice(15).sort((first, second) => first - second)[7];
  console.log(\`SAY ${call}: \${median.toFixed(2)} microseconds\`);
}`;

const addAndRemove = (/** @type {string} */ thread) => `
  for (let count = 1; count <= 110; count++) {
    const box = document.body.appendChild(document.createElement("div"));
    box.innerHTML = '${tag(thread)}';
    await sleep(0);
    const applet = box.firstChild;
    await applet.ready;
    const destroyed = new Promise((resolve) =>
      applet.addEventListener("console", ({ detail }) => detail.text === "destroy" && resolve()));
    box.remove();
    await destroyed;
    await sleep(20);
    if (count % 50 === 10) await weigh("after " + count + " times");
  }`;

const calls = ["document.app.add(1)", "document.app.takes(1, 2.5, true, 'text', 65)", "document.app.pick(1.5)"];

/** @type {Record<string, [markup: string, script: string]>} */
const measures = {
  calls: [tag("page", "Scripted"), calls.map(timeCall).join("")],
  "no applet": ["", 'await weigh("resident")'],
  "20 applets in a Worker": [tag("worker").repeat(20), 'await weigh("resident")'],
  "20 applets on the page": [tag("page").repeat(20), 'await weigh("resident")'],
  "added and removed beside another": [tag("page"), addAndRemove("page")],
  "added and removed alone, in a Worker": ["", addAndRemove("worker")],
  "added and removed alone, on the page": ["", addAndRemove("page")],
};

/**
 * The resident size of the largest renderer, which holds the page and its Workers.
 * @param {number} session
 */
function megabytesOf(session) {
  const processes = execFileSync("ps", ["-ww", "-o", "rss=,args=", "-s", String(session)], { encoding: "utf8" });
  const renderers = processes.split("\n").filter((line) => line.includes("--type=renderer"));
  return Math.round(Math.max(...renderers.map((line) => Number.parseInt(line, 10))) / 1024);
}

/**
 * @param {string} name
 * @param {string} url
 */
async function follow(name, url) {
  const { executablePath = "chromium", args } = chromiumOptions();
  const flags = ["--headless", "--no-sandbox", "--disable-gpu", "--enable-logging=stderr", "--js-flags=--expose-gc"];
  flags.push("--remote-debugging-pipe", `--user-data-dir=${join(site, name.replace(/\W/g, ""))}`);
  // The pipes keep it running, for as long as this process does.
  const browser = spawn(executablePath, [...args, ...flags, url], {
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
  });
  const session = Number(browser.pid);
  try {
    for await (const line of createInterface(/** @type {import("node:stream").Readable} */ (browser.stderr))) {
      const [, kind, text] = /CONSOLE.*?"(SAY|WEIGH|END|Uncaught) ?(.*)", source/.exec(line) ?? [];
      if (kind === "END") return;
      if (kind === "Uncaught") throw new Failure(`${name}: ${text}`);
      if (kind) console.log(kind === "SAY" ? text : `${name}: ${megabytesOf(session)} MB ${text}`);
    }
  } finally {
    process.kill(-session);
  }
}

await main(async () => {
  emptyFolder(site);
  const sources = ["applets/Greeter", "scripted/Scripted"].map((name) => join(root, `tests/browser/${name}.java`));
  await quietly(jdkTool("javac"), ["--release", "9", "-nowarn", "-d", site, ...sources]);
  const filters = process.argv.slice(2);
  const server = await serveOldSite(site);
  try {
    for (const [name, [markup, script]] of Object.entries(measures)) {
      if (filters.length > 0 && !filters.some((filter) => name.includes(filter))) continue;
      const ready = "await Promise.all([...document.applets].map((applet) => applet.ready))";
      const driver = `${helpers}; onload = async () => { ${ready}; ${script}; console.log("END"); };`;
      writeFileSync(join(site, "page.html"), `<body>${markup}<script>${driver}</script>`);
      await follow(name, `${server.origin}/page.html`);
    }
  } finally {
    server.close();
  }
});
