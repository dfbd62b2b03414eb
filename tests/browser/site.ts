// A bare static server for each test, and ways to drive and observe the applets on its pages.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { chromiumOptions } from "../../scripts/lib/chromium.js";
import { firefoxOptions } from "../../scripts/lib/firefox.js";
import { jdkTool, root } from "../../scripts/lib/paths.js";
import { quietly } from "../../scripts/lib/process.js";
import { classesFolder } from "./compile_applets.ts";

/** A file's contents, a status or a redirect to answer with, or a connection that breaks. */
type Served = string | Uint8Array | { status: number; location?: string } | { hangUp: true };

const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** The applets' classes are at /classes/, the product at /rebrew/ and the demo site at /demo/. */
const folders: Record<string, string> = {
  classes: classesFolder,
  rebrew: join(root, "dist"),
  demo: join(root, "demo-site/dist"),
};

export class Site {
  readonly files = new Map<string, Served>([["/favicon.ico", ""]]);
  /** Sent with every answer, or with that for one path. */
  readonly headers = new Map<"all" | `/${string}`, Record<string, string>>();
  readonly requests: string[] = [];
  readonly requestsWithCookies: string[] = [];
  readonly #server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", this.origin).pathname;
    this.requests.push(path);
    if (request.headers.cookie) this.requestsWithCookies.push(path);
    const served = this.files.get(path) ?? (await this.#read(path));
    if (typeof served === "string" || served instanceof Uint8Array) {
      const headers = { ...this.headers.get("all"), ...this.headers.get(path as `/${string}`) };
      response.setHeader("content-type", types[extname(path)] ?? "application/octet-stream");
      response.setHeaders(new Headers(headers)).end(served);
    } else if ("status" in served) {
      response.writeHead(served.status, served.location ? { location: served.location } : {}).end();
    } else {
      response.destroy();
    }
  });

  constructor(readonly host = "127.0.0.1") {}

  async #read(path: string): Promise<Served> {
    const [, folder, ...rest] = path.split("/");
    const missing = { status: 404 };
    return Object.hasOwn(folders, folder) ? readFile(join(folders[folder], ...rest)).catch(() => missing) : missing;
  }

  get origin(): string {
    return `http://${this.host}:${(this.#server.address() as AddressInfo).port}`;
  }

  async serveDuring(use: (site: Site) => Promise<void>): Promise<void> {
    await new Promise<void>((resolve) => this.#server.listen(0, this.host, resolve));
    await use(this);
    this.#server.closeAllConnections();
    this.#server.close();
  }
}

const endOfOutput = "(all output so far)";

/** A page of applets, and what they have printed. */
export class Visit {
  readonly output: string[] = [];
  readonly errors: string[] = [];
  readonly applet: Locator;

  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {
    this.applet = page.locator("rebrew-applet").first();
    page.on("console", (message) => {
      if (message.text() !== endOfOutput) (message.type() === "error" ? this.errors : this.output).push(message.text());
    });
  }

  async open(markup: string): Promise<void> {
    this.site.files.set("/page.html", `<script src="/rebrew/rebrew.js"></script>\n${markup}\n`);
    await this.page.goto(`${this.site.origin}/page.html`);
  }

  /** Opens a page with one applet from the test classes, and waits until it runs. */
  async run(name: string, parameters: Record<string, string> = {}): Promise<void> {
    const tags = Object.entries(parameters).map(([key, value]) => `<param name="${key}" value="${value}">`);
    await this.open(
      `<applet code="${name}.class" codebase="classes" width="300" height="200">${tags.join("")}</applet>`,
    );
    await this.ready();
  }

  /** Settles as the element's `ready` does, once `output` and `errors` have all that was logged before. */
  async ready(): Promise<void> {
    try {
      await this.applet.evaluate((element: HTMLElement & { ready: Promise<void> }) => element.ready);
    } finally {
      await Promise.all([
        this.page.waitForEvent("console", (message) => message.text() === endOfOutput),
        this.page.evaluate((text) => console.log(text), endOfOutput),
      ]);
    }
  }

  async printed(line: string | RegExp): Promise<void> {
    await expect.poll(() => this.output).toContainEqual(typeof line === "string" ? line : expect.stringMatching(line));
  }

  /** The colour of a pixel on the canvas, as #rrggbb. */
  pixel(x: number, y: number, owner: Locator = this.applet): Promise<string> {
    return owner.locator("canvas").evaluate(
      (canvas: HTMLCanvasElement, at) => {
        const rgb = canvas.getContext("2d")?.getImageData(at.x, at.y, 1, 1).data.slice(0, 3) ?? [];
        return `#${Array.from(rgb, (level) => level.toString(16).padStart(2, "0")).join("")}`;
      },
      { x, y },
    );
  }

  async shows(x: number, y: number, color: string, owner?: Locator): Promise<void> {
    await expect.poll(() => this.pixel(x, y, owner)).toBe(color);
  }

  /** Moves the mouse to a point of a canvas, which has no size before its first frame. */
  async pointAt(x: number, y: number, owner: Locator = this.applet): Promise<void> {
    await owner.locator("canvas").waitFor();
    await owner.locator("canvas").hover({ position: { x, y }, force: true });
  }

  async click(x: number, y: number, owner: Locator = this.applet): Promise<void> {
    await this.pointAt(x, y, owner);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }
}

/** Keeps the requests that match waiting, and gives what lets them through. */
export async function holdBack(page: Page, pattern: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.context().route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

export const classFile = (name: string): Buffer => readFileSync(join(classesFolder, `${name}.class`));

/** A jar of the test classes, or of other files in their folder. */
export async function jarOf(...names: string[]): Promise<Buffer> {
  const jar = test.info().outputPath("applet.jar");
  await quietly(jdkTool("jar"), ["--create", "--no-manifest", "--file", jar, ...names], { cwd: classesFolder });
  return readFileSync(jar);
}

/** Firefox reports these along with uncaught exceptions, though no script threw. */
const firefoxNotice = /^(Content-Security-Policy|Cross-Origin Request Blocked|Loading Worker|Failed to read data from)/;

/** The name and the bytes of the file that an action downloads. */
export async function downloadOf(page: Page, action: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
  if (page.context().browser()?.browserType().name() === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Playwright learns of no downloads from Firefox, so this reads the link that would start one.
  const clicked = await page.evaluateHandle(() => ({
    file: new Promise<[string, number[]]>((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, [...new Uint8Array(await (await fetch(this.href)).arrayBuffer())]]);
      };
    }),
  }));
  await action();
  const [name, bytes] = await clicked.evaluate(({ file }) => file);
  return { name, bytes: Buffer.from(bytes) };
}

export const test = base.extend<{ site: Site; otherSite: Site; visit: Visit }>({
  launchOptions: [
    async ({ browserName }, use) => use(browserName === "firefox" ? await firefoxOptions() : chromiumOptions()),
    { scope: "worker" },
  ],
  site: ({ browserName: _ }, use) => new Site().serveDuring(use),
  otherSite: ({ browserName: _ }, use) => new Site().serveDuring(use),
  visit: async ({ page, site }, use) => {
    const faults: Error[] = [];
    page.on("pageerror", (error) => firefoxNotice.test(`${error.name} ${error.message}`.trim()) || faults.push(error));
    await use(new Visit(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };
