// The cases that run through an <applet> in Chromium, beside the same applet in a window of `java`.
import { basename, dirname } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../lib/chromium.js";
import { distFolder } from "../../lib/paths.js";
import { installPrograms } from "../../setup/debian.js";
import { serveBare } from "../bare_site.js";
import { startScreen } from "../screen.js";
import { java, loadings, made, reportedIn, runProcess } from "./jobs.js";

/**
 * @typedef {import("../scale.js").Case} Case
 * @typedef {import("@playwright/test").Browser} Browser
 */

/** @type {[title: string, size: number, job: string][]} */
const jobs = [
  ["TextArea: N appends", 300, "Widgets.appendText"],
  ["TextArea: setText of N lines", 3000, "Widgets.setText"],
  ["List: N items, each selected", 1000, "Widgets.fillList"],
  ["Choice: N items", 2000, "Widgets.fillChoice"],
  ["N buttons", 100, "Widgets.addButtons"],
  ["JTextArea: N appends", 2000, "Widgets.appendSwingText"],
  ["JTable: N rows, sorted and scrolled", 10_000, "Widgets.sortTable"],
];

/**
 * Runs in the page. Gives the job's last line, or its exception, and the time since the page was asked for.
 * @returns {Promise<{ text: string, millis: number }>}
 */
const lastLine = () =>
  new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("The applet did not finish in two minutes")), 120_000);
    addEventListener("statechange", ({ target }) => {
      const { error } = /** @type {EventTarget & { error?: Error }} */ (target);
      if (error) reject(error);
    });
    addEventListener("console", (event) => {
      const { level, text } = /** @type {CustomEvent} */ (event).detail;
      if (level === "error" || text.startsWith("done ")) resolve({ text, millis: performance.now() });
    });
  });

/**
 * Runs in the page.
 * @param {(size: number, applet: unknown) => unknown} work
 * @param {number} size
 */
async function timeScript(work, size) {
  await new Promise((resolve) => addEventListener("load", resolve));
  const start = performance.now();
  await work(size, document.querySelector("rebrew-applet"));
  return { checksum: "", millis: performance.now() - start };
}

const row = '<p hidden><b>Name</b> <a href="#top">link</a> <script>document.write("<i>today</i>")</script></p>';

/** Runs in the page. */
const timeParsing = () =>
  new Promise((resolve) =>
    addEventListener("DOMContentLoaded", () => resolve({ checksum: "", millis: performance.now() })),
  );

/**
 * @param {Browser} browser
 * @param {{ path: string, attributes?: string, body?: string, rest?: string }} applet its jar or folder, its tag, and
 *   the rest of its page
 * @param {string} expression is evaluated at the page's start
 * @returns {Promise<any>}
 */
async function visit(browser, { path, attributes = "", body = "", rest = "" }, expression) {
  const isJar = path.endsWith(".jar");
  const archive = isJar ? `archive="${basename(path)}"` : "";
  const server = await serveBare({
    dist: distFolder,
    folder: isJar ? dirname(path) : path,
    page: `<script src="/rebrew/rebrew.js"></script>
      <applet code="scale.JobApplet" width="600" height="400" ${archive} ${attributes}>${body}</applet>${rest}`,
  });
  const page = await browser.newPage();
  try {
    // The driver is told of each message, which costs far more than a browser's closed console does.
    await page.addInitScript(`console.log = () => {}; window.outcome = ${expression};`);
    await page.goto(server.url, { waitUntil: "commit" });
    return await page.evaluate("outcome");
  } finally {
    await page.close();
    server.close();
  }
}

/** @type {[title: string, size: number, work: (size: number, element: any) => unknown][]} */
const scripts = [
  [
    "LiveConnect: N calls",
    3000,
    (count, applet) => {
      for (let number = 0; number < count; number++) applet.text("a");
    },
  ],
  ["LiveConnect: a string of N, there and back", 1e6, (length, applet) => applet.text("é".repeat(length))],
  ["LiveConnect: an array of N into Java", 100_000, (length, applet) => applet.numbers(Array(length).fill(1))],
  [
    "a page that adds N rows, 100 at a time",
    10_000,
    async (count) => {
      for (let row = 0; row < count; row++) {
        document.body.insertAdjacentHTML("beforeend", `<p hidden><b>${row}</b> <a href="#${row}">link</a></p>`);
        if (row % 100 === 0) await null;
      }
    },
  ],
];

/**
 * @param {string} classes
 * @param {(cases: Case[]) => Promise<void>} use
 */
export async function withTagCases(classes, use) {
  await installPrograms({ chromium: "chromium" });
  const screen = await startScreen();
  const browser = await chromium.launch(chromiumOptions());
  /**
   * @param {string} title
   * @param {number} size
   * @param {string} job
   * @param {"job" | "whole"} span
   * @param {(size: number) => Promise<string>} pathOf
   * @returns {Case}
   */
  const jobCase = (title, size, job, span, pathOf = async () => classes) => ({
    title,
    size,
    async rebrew(each) {
      const body = `<param name="job" value="${job}"><param name="size" value="${each}">`;
      const { text, millis } = await visit(browser, { path: await pathOf(each), body }, `(${lastLine})()`);
      return { ...reportedIn(text), ...(span === "whole" && { millis }) };
    },
    java: async (each) =>
      runProcess([...java, "-cp", await pathOf(each), "scale.JobApplet", job, `${each}`], { env: screen.env })[span],
  });
  /** @type {(script: (typeof scripts)[number]) => Case} */
  const scriptCase = ([title, size, work]) => ({
    title,
    size,
    rebrew: (each) =>
      visit(browser, { path: classes, attributes: 'thread="page"' }, `(${timeScript})(${work}, ${each})`),
  });
  try {
    await use([
      ...Object.values(loadings).map(({ title, size, job, input }) =>
        jobCase(title, size, job, "whole", (each) => made(classes, input(each))),
      ),
      jobCase("N lines of println, to console events", 10_000, "Streams.println", "whole"),
      ...jobs.map(([title, size, job]) => jobCase(title, size, job, "job")),
      ...scripts.map(scriptCase),
      {
        title: "a page of N rows, each with a script",
        size: 1000,
        rebrew: (rows) => visit(browser, { path: classes, rest: row.repeat(rows) }, `(${timeParsing})()`),
      },
    ]);
  } finally {
    await browser.close();
    screen.close();
  }
}
