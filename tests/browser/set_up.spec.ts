// Sites that are set up in other ways, or wrongly.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { distFolder } from "../../scripts/lib/paths.js";
import { classFile, expect, holdBack, jarOf, test } from "./site.ts";

const greeter = (more = 'codebase="classes"') => `<applet code="Greeter" ${more} width="200" height="100"></applet>`;
const openToAll = { "access-control-allow-origin": "*" };
const policy = (text: string) => ({ "content-security-policy": text });

test("runs in a Worker under a strict policy", async ({ visit, site, page }) => {
  site.headers.set("all", policy("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"));
  await visit.open(greeter());
  await visit.shows(10, 10, "#336699");
  expect([page.workers().length, visit.errors]).toEqual([1, []]);
});

test("runs with the product and the archive on another origin", async ({ visit, site, otherSite, page }) => {
  otherSite.headers.set("all", openToAll);
  otherSite.files.set("/a.jar", await jarOf("Greeter.class"));
  const { origin } = otherSite;
  site.files.set(
    "/page.html",
    `<script src="${origin}/rebrew/rebrew.js"></script>${greeter(`archive="${origin}/a.jar"`)}`,
  );
  await page.goto(`${site.origin}/page.html`);
  await visit.shows(10, 10, "#336699");
  expect(page.workers()).toHaveLength(1);

  // Such a Worker starts from a blob, which this policy forbids, so the applet moves to the page's thread.
  site.headers.set("all", policy(`default-src 'self' ${origin}; script-src ${origin} 'wasm-unsafe-eval'`));
  await page.reload();
  await visit.ready();
  expect(await visit.pixel(10, 10)).toBe("#336699");
  await expect.poll(() => page.workers().length).toBe(0);
});

test("shows the loading screen that the tag asks for, and the download's progress", async ({ visit, page }) => {
  const arrive = await holdBack(page, "**/Greeter.class");
  const screen = '<param name="boxmessage" value="<b>Wait</b>"><param name="boxbgcolor" value="0,0,128">';
  await visit.open(greeter().replace("></", `>${screen}</`));
  await expect(page.getByText("<b>Wait</b>").locator("..")).toHaveCSS("background-color", "rgb(0, 0, 128)");
  await expect(page.getByText(/^[\d.]+ of [\d.]+ MB$/)).toBeVisible();
  const loaded = () => page.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value);
  await expect.poll(loaded).toBeGreaterThan(0);
  arrive();
  await visit.ready();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("says what to do about a page that was opened from a disk", async ({ page }) => {
  const file = test.info().outputPath("page.html");
  writeFileSync(file, `<script src="${pathToFileURL(join(distFolder, "rebrew.js"))}"></script>${greeter()}`);
  await page.goto(pathToFileURL(file).href);
  await expect(page.getByRole("alert")).toContainText(/opened from a disk.*rebrew serve/);
});

test("says what to do about CORS, and about a class that is too new", async ({ visit, site, otherSite, page }) => {
  site.files.set("/Greeter.class", classFile("Greeter").fill(65, 7, 8));
  await visit.open(greeter(`codebase="${otherSite.origin}/classes"`) + greeter(""));
  await expect(page.getByRole("alert")).toContainText([/CORS.*Access-Control-Allow-Origin/, /too new.*--release 17/]);
});

test("says what to add to a policy", async ({ visit, site, page }) => {
  site.headers.set("all", policy("default-src 'self'"));
  await visit.open(greeter());
  await expect(page.getByRole("alert")).toContainText("add 'wasm-unsafe-eval' to its script-src");
  site.headers.set("all", policy("connect-src 'none'"));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(`add ${site.origin} to its connect-src`);
});

test("says what to do about a wrong MIME type, and about a missing part", async ({ visit, site, page }) => {
  site.headers.set("/rebrew/worker.js", { "content-type": "text/plain" });
  await visit.open(greeter());
  await expect(page.getByRole("alert")).toContainText(/worker\.js.*wrong MIME type, text\/plain/);
  site.files.set("/rebrew/worker.js", { status: 404 });
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/worker\.js.*copy the whole of dist/);
});
