// Runs a function in a page of one of the three browser engines, each from Debian's packages and kept to 127.0.0.1.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { installPrograms } from "../setup/debian.js";
import { chromiumOptions } from "./chromium.js";
import { firefoxOptions } from "./firefox.js";
import { Failure } from "./process.js";
import { refusingProxyPort } from "./refusing_proxy.js";

/** @typedef {(argument: any) => Promise<any>} PageFunction its source is sent to the page, and JSON goes both ways */
/** @typedef {(url: string, work: PageFunction, argument: unknown) => Promise<any>} Evaluator */

/**
 * @param {Promise<import("@playwright/test").Browser>} launching
 * @param {Parameters<Evaluator>} call
 */
async function throughPlaywright(launching, [url, work, argument]) {
  const browser = await launching;
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await page.evaluate(work, argument);
  } finally {
    await browser.close();
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** Playwright cannot drive WebKitGTK, so this speaks WebDriver. Gives what posts a command, and what ends the browser. */
async function startWebKit() {
  const port = await freePort();
  const proxy = `http://127.0.0.1:${await refusingProxyPort()}`;
  const env = { ...process.env, http_proxy: proxy, https_proxy: proxy, no_proxy: "127.0.0.1" };
  const args = ["-a", "WebKitWebDriver", `--port=${port}`];
  const driver = spawn("xvfb-run", args, { env, stdio: "ignore", detached: true });
  const close = () => process.kill(-Number(driver.pid));
  let session = `http://127.0.0.1:${port}/session`;
  /**
   * @param {string} path
   * @param {unknown} body
   * @param {AbortSignal} [signal]
   */
  const post = async (path, body, signal) => {
    const response = await fetch(session + path, { method: "POST", body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Failure(`WebKit: ${value.error}: ${value.message}`);
    return value;
  };
  try {
    const signal = AbortSignal.timeout(30_000);
    while (!signal.aborted && !(await fetch(`http://127.0.0.1:${port}/status`).catch(() => null))) await sleep(100);
    const { sessionId } = await post("", { capabilities: { alwaysMatch: { timeouts: { script: 280_000 } } } }, signal);
    session += `/${sessionId}`;
    return { post, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** @type {Evaluator} */
async function throughWebDriver(url, work, argument) {
  // The browser has been seen to crash before it opens any page, and its driver then never answers.
  const { post, close } = await startWebKit().catch(startWebKit).catch(startWebKit);
  try {
    await post("/url", { url });
    return await post("/execute/sync", { script: `return (${work})(arguments[0])`, args: [argument] });
  } finally {
    close();
  }
}

/** The programs that each engine needs, with their packages. */
const programs = {
  chromium: { chromium: "chromium" },
  firefox: { "firefox-esr": "firefox-esr" },
  webkit: { WebKitWebDriver: "webkit2gtk-driver", "xvfb-run": "xvfb", xauth: "xauth" },
};

/** @param {(keyof typeof programs)[]} engines */
export const installBrowsers = (...engines) =>
  installPrograms(Object.assign({}, ...engines.map((engine) => programs[engine])));

/** @type {Record<string, Evaluator>} */
export const browsers = {
  async chromium(...call) {
    await installBrowsers("chromium");
    const { chromium } = await import("@playwright/test");
    return throughPlaywright(chromium.launch(chromiumOptions()), call);
  },
  async firefox(...call) {
    await installBrowsers("firefox");
    const { firefox } = await import("@playwright/test");
    return throughPlaywright(firefox.launch(await firefoxOptions()), call);
  },
  async webkit(...call) {
    await installBrowsers("webkit");
    return throughWebDriver(...call);
  },
};
