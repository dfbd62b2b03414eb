import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { coloursOf } from "./demo.ts";
import { classFile, expect, jarOf, test } from "./site.ts";

test("every applet of the gallery draws, and the page steers one", async ({ visit, site, page }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(`${site.origin}/demo/index.html`);
  await expect(page.locator("[data-applet]")).toHaveCount(6);
  for (const stage of await page.locator("[data-applet]").all()) {
    await stage.scrollIntoViewIfNeeded();
    await expect(stage.locator("rebrew-applet")).toHaveAttribute("state", "running");
    await expect.poll(() => coloursOf(stage.locator("canvas"))).toBeGreaterThan(10);
  }
  await page.getByLabel("Birds", { exact: true }).fill("10");
  await expect.poll(() => page.locator("meter").evaluate((meter: HTMLMeterElement) => meter.value)).toBeGreaterThan(0);
  const sound = page.waitForEvent("console", (message) => message.text() === "a sound");
  await page.evaluate(() => {
    AudioBufferSourceNode.prototype.start = () => console.log("a sound");
  });
  await page.locator("[data-applet=Bricks]").click();
  await sound;
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect(visit.errors).toEqual([]);
});

const switchOn = 'document.querySelector("p").innerText = "on"';
/** The page's policy has to allow the address of the second script, which is the service worker's own. */
const markup = `<p>off</p><script>${switchOn}</script><script src="/demo/dropped.js"></script>
  <APPLET CODE=Greeter CODEBASE=/Code WIDTH=99 HEIGHT=99></APPLET>`;

test("a class, a jar and an old site run, and nothing is uploaded", async ({ visit: { page }, site }) => {
  await page.goto(`${site.origin}/demo/open.html`);
  const open = (name: string, bytes: Uint8Array) =>
    page
      .locator("#file-picker")
      .setInputFiles({ name, buffer: Buffer.from(bytes), mimeType: "application/octet-stream" });
  await open("Broken.class", classFile("Greeter").subarray(0, 40));
  await expect(page.getByRole("alert")).toContainText("Could not read Broken.class: Truncated class file");

  for (const [name, bytes] of [
    ["Renamed.class", classFile("Greeter")],
    ["greeter.jar", await jarOf("Greeter.class")],
  ] as const) {
    await open(name, bytes);
    await expect(page.locator("#program-name")).toHaveText(name);
    await expect(page.locator("#display .title")).toContainText("Greeter");
    await expect(page.getByRole("log")).toContainText("start");
  }

  await open(
    "site.zip",
    zipSync({
      "old/my page.HTM": Buffer.from(markup),
      "old/demo/dropped.js": Buffer.from(switchOn),
      "old/code/GREETER.class": classFile("Greeter"),
    }),
  );
  const frame = page.frameLocator("#page");
  await expect(frame.locator("rebrew-applet")).toHaveAttribute("state", "running");
  await expect(frame.locator("body > p")).toHaveText("off");
  await page.getByRole("button", { name: "Run them" }).click();
  await expect(frame.locator("body > p")).toHaveText("on");
  await expect(frame.locator("rebrew-applet")).toHaveAttribute("state", "running");
  expect(site.requests.filter((path) => /dropped\/|greeter/i.test(path))).toEqual([]);
});

test("a site's applets cannot stand in for its scripts before those are allowed", async ({ visit: { page }, site }) => {
  await page.addInitScript("RebrewConfig = { callTimeoutMs: Infinity }");
  await page.goto(`${site.origin}/demo/open.html`);
  const files = {
    "index.html": Buffer.from(`${markup}<applet id=app code=Scripted width=9 height=9 mayscript></applet>`),
    "Scripted.class": classFile("Scripted"),
  };
  await page
    .locator("#file-picker")
    .setInputFiles({ name: "site.zip", buffer: Buffer.from(zipSync(files)), mimeType: "application/zip" });
  const applet = page.frameLocator("#page").locator("#app");
  const reachStorage = async () => {
    await expect(applet).toHaveAttribute("state", "running");
    return applet.evaluate(async (app: HTMLElement & { member(object: object, name: string): unknown }) =>
      String(await app.member(window, "localStorage")),
    );
  };
  await expect(reachStorage()).rejects.toThrow("mayscript");

  // An applet may fetch, or show, any address of its own origin.
  const read = (path: string) =>
    applet.evaluate(async (_, path) => {
      const response = await fetch(location.href.replace(/\/index\.html$/, path));
      return response.headers.get("content-security-policy") ?? response.status;
    }, path);
  expect(await read("+scripts/index.html")).not.toContain("'unsafe-eval'");
  expect(await read("/.rebrew/..%2Fopen.html")).toBe(404);

  await page.getByRole("button", { name: "Run them" }).click();
  await expect(page.frameLocator("#page").locator("body > p")).toHaveText("on");
  expect(await reachStorage()).toBe("[object Storage]");
});

test("a folder that is dropped on the page runs", async ({ visit: { page }, site, browserName }) => {
  test.skip(browserName === "firefox", "Playwright cannot drop a folder in Firefox");
  await page.goto(`${site.origin}/demo/open.html`);
  const frame = page.frameLocator("#page");
  const folder = test.info().outputPath("old site");
  mkdirSync(join(folder, "Code"), { recursive: true });
  writeFileSync(join(folder, "index.html"), markup);
  writeFileSync(join(folder, "Code/Greeter.class"), classFile("Greeter"));
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await devtools.send("Input.dispatchDragEvent", { type, x: 20, y: 100, data });
  }
  await expect(page.locator("#site-name")).toHaveText("old site");
  await expect(frame.locator("body > p")).toHaveText("off");
  await expect(frame.locator("rebrew-applet")).toHaveAttribute("state", "running");
  expect(site.requests.filter((path) => /dropped\/|greeter/i.test(path))).toEqual([]);
});

test("the sandbox page stops each kind of misbehaviour", async ({ visit: { page }, site }) => {
  await page.goto(`${site.origin}/demo/sandbox.html`);
  const ends = async (program: string, verdict: string | RegExp) => {
    await page.getByRole("button", { name: program, exact: true }).click();
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.locator("#verdict")).toContainText(verdict);
  };
  const limit = (name: string, stop: number) => page.locator(`input[name=${name}]`).fill(String(stop));
  await limit("timeMs", 0);
  await ends("Endless loop", "The time limit of 0.5 s was reached");
  await limit("timeMs", 6);
  await limit("heapMb", 0);
  await ends("Memory hog", "Java heap space");
  await limit("heapMb", 3);
  await ends("Thread bomb", /OutOfMemoryError.*thread/);
  await ends("Output flood", "Stopped at the output limit");
  await ends("Disk filler", "Ended by IOException");
  await ends("Escape artist", /Refused.*secret.txt.*process ls/);
  expect(site.requests).not.toContain("/demo/secret.txt");
  await ends("Deadlock", "Deadlocked");
  await ends("Runaway recursion", "StackOverflowError");
  await limit("fuel", 0);
  await ends("Endless loop", "Out of fuel");
});
